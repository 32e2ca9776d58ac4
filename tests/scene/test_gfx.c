#include "image/image.h"
#include "scenes.h"

static void assert_attribute(const rg_mesh_desc *mesh, const char *name, uint32_t components,
                             const float *values)
{
    const rg_attribute *attribute = rg_mesh_attribute(mesh, name);
    cr_assert(attribute && attribute->components == components, "%s", name);
    cr_assert_arr_eq(attribute->values, values, sizeof(float) * components * mesh->vertex_count, "%s", name);
}

Test(gfx, absent_components_are_filled_in)
{
    const rg_mesh_desc *mesh =
        &record("gfx.mesh { topology = 'FAN', position = { {1, 2}, {3, 4, 5}, {6, 7, 8, 9} },"
                "color = { {1, 0, 0}, {0, 1, 0, 0.5}, {0, 0, 1} }, attributes = { heat = {1, 2, 3} }, "
                "indices = {2, 1.0, 0} }")
             ->meshes[1];
    cr_assert(mesh->topology == RG_TOPOLOGY_FAN && mesh->index_count == 3 && mesh->indices[0] == 2);
    assert_attribute(mesh, "position", 4, (const float[]){1, 2, 0, 1, 3, 4, 5, 1, 6, 7, 8, 9});
    assert_attribute(mesh, "color", 4, (const float[]){1, 0, 0, 1, 0, 1, 0, 0.5F, 0, 0, 1, 1});
    assert_attribute(mesh, "heat", 1, (const float[]){1, 2, 3});
}

Test(gfx, packed_formats)
{
    const rg_mesh_desc *mesh = &record("gfx.mesh { vertices = string.pack('<ffBBBBbbI2i2i2', 1.5, -2, 0, 51, "
                                       "255, 7, -128, -5, 65535, -32767, -300),"
                                       "stride = 20, layout = { position = {format = 'float2'}, color = "
                                       "{format = 'unorm8x3', offset = 8},"
                                       "a = {format = 'uint8', offset = 11}, b = {format = 'snorm8', offset "
                                       "= 12}, c = {format = 'int8', offset = 13},"
                                       "d = {format = 'unorm16', offset = 14}, e = {format = 'snorm16', "
                                       "offset = 16}, f = {format = 'int16', offset = 18} },"
                                       "uv = { bytes = '..\\1\\1\\2\\0', offset = 2, format = 'uint16x2' },"
                                       "indices = { bytes = ('\\0'):rep(6), format = 'uint16' } }")
                                    ->meshes[1];
    cr_assert(mesh->vertex_count == 1 && mesh->index_count == 3);
    assert_attribute(mesh, "position", 2, (const float[]){1.5F, -2});
    assert_attribute(mesh, "color", 3, (const float[]){0, 0.2F, 1});
    assert_attribute(mesh, "uv", 2, (const float[]){257, 2});
    static const float singles[] = {7, -1, -5, 1, -1, -300};
    for (int i = 0; i < 6; i++)
        assert_attribute(mesh, formatted("%c", 'a' + i), 1, &singles[i]);
}

Test(gfx, empty_indices_draw_nothing)
{
    const rg_frame *frame = record("gfx.mesh { position = { {0, 0}, {1, 0}, {0, 1} }, indices = {} }");
    cr_assert_eq(rg_mesh_primitive_count(&frame->meshes[1]), 0);
}

Test(gfx, five_million_triangles_and_many_draws)
{
    const rg_frame *frame =
        record("gfx.mesh { position = { {0, 0}, {1, 0}, {0, 1} },"
               "indices = { bytes = ('\\0\\1\\2'):rep(1000):rep(5000), format = 'uint8' } }\n"
               "for _ = 1, 100000 do gfx.draw { mesh = quad } end");
    cr_assert_eq(rg_mesh_primitive_count(&frame->meshes[1]), 5000000);
    cr_assert_eq(frame->command_count, 100000);
}

Test(gfx, every_draw_key_arrives)
{
    const rg_frame *frame =
        record("\ngfx.draw { mesh = quad, transform = mat.translate(1, 2, 3), color = {1, 0.5, 0}, depth = "
               "'Not_Equal',\n"
               "texture = gfx.texture { size = {1, 2}, pixels = 'abcdefgh', origin = 'bottom_left' },\n"
               "sampler = { filter = 'linear', mag_filter = 'nearest', mipmap = 'linear', wrap = 'mirror', "
               "wrap_v = 'clamp' },\n"
               "blend = { source = 'dst_color', equation = 'subtract', alpha = { destination = "
               "'one_minus_dst_alpha' } },\n"
               "depth_write = false, cull = 'front', scissor = {-1, 2, 3, 4}, interpolation = 'affine', "
               "shading = 'flat',\n"
               "alpha_test = { compare = 'less', reference = 0.2 }, color_mask = 'GA' }");
    const rg_command *command = &frame->commands[0];
    const rg_draw_desc *draw = &command->draw;
    cr_assert_eq(command->origin.line, 2);
    cr_assert_str_eq(rg_frame_file_name(frame, command->origin.file), "cases/topic/scene.lua");
    cr_assert(draw->has_transform && draw->transform[13] == 2 && draw->color[1] == 0.5F &&
              draw->color[3] == 1);
    cr_assert(draw->depth_test == RG_COMPARE_NOT_EQUAL && draw->keep_depth && draw->cull == RG_CULL_FRONT);
    cr_assert(draw->has_scissor && draw->scissor.x == -1 && draw->scissor.height == 4);
    cr_assert(draw->affine && draw->flat_color && draw->keep_color == 0x00ff00ff);
    cr_assert(draw->alpha_test == RG_COMPARE_LESS && draw->alpha_reference == 51);
    cr_assert_arr_eq(frame->textures[0].texels, "efghabcd", 8);
    rg_sampler sampler = {RG_FILTER_LINEAR, RG_FILTER_NEAREST, RG_MIPMAP_LINEAR, RG_WRAP_MIRROR,
                          RG_WRAP_CLAMP,    RG_WRAP_REPEAT,    RG_COMPARE_OFF};
    cr_assert_arr_eq(&draw->textures[0].sampler, &sampler, sizeof sampler);
    rg_blend blend = {RG_BLEND_FACTORS,
                      {RG_FACTOR_DST_COLOR, RG_FACTOR_ZERO, RG_EQUATION_SUBTRACT},
                      {RG_FACTOR_DST_COLOR, RG_FACTOR_ONE_MINUS_DST_ALPHA, RG_EQUATION_SUBTRACT},
                      {0}};
    cr_assert_arr_eq(&draw->blend, &blend, sizeof blend);
}

Test(gfx, a_draw_overrides_its_material_which_keeps_its_own_copy)
{
    const rg_frame *frame =
        record("local red = {1, 0, 0} local texture = gfx.texture { size = {1, 1}, pixels = 'abcd' }\n"
               "local base = gfx.material { color = red, cull = 'back', depth = 'less', texture = texture } "
               "red[1] = 0\n"
               "local derived = gfx.material { material = base, cull = 'front' }\n"
               "gfx.draw { mesh = quad, material = derived, depth = 'off', sampler = { wrap = 'clamp' } }");
    const rg_draw_desc *draw = &frame->commands[0].draw;
    cr_assert(draw->color[0] == 1 && draw->cull == RG_CULL_FRONT && draw->depth_test == RG_COMPARE_OFF);
    cr_assert(draw->texture_count == 1 && draw->textures[0].sampler.wrap_u == RG_WRAP_CLAMP);
}

Test(gfx, files_and_samplers_load_once)
{
    rg_image image = {.width = 1, .height = 2, .pixels = (uint8_t[]){1, 2, 3, 4, 5, 6, 7, 8}};
    rg_error error;
    cr_assert(rg_png_save(scratch_path("cases/topic/a.png"), &image, RG_PNG_QUICK, &error));
    const rg_frame *frame = record(
        "local a = gfx.texture('a.png') assert(a.width == 1 and a.height == 2)\n"
        "assert(a == gfx.texture('../topic/A.PNG') and a == gfx.texture { path = 'a.png' })\n"
        "gfx.draw { mesh = quad, texture = 'a.png' } gfx.texture { path = 'a.png', origin = 'bottom_left' }\n"
        "assert(gfx.sampler { wrap = 'clamp' } == gfx.sampler { wrap_u = 'clamp', wrap_v = 'clamp', wrap_w = "
        "'clamp' })\n"
        "assert(gfx.sampler { wrap_u = 'clamp' } ~= gfx.sampler { wrap_v = 'clamp' })");
    cr_assert_eq(frame->texture_count, 2);
    cr_assert(frame->textures[0].texels[0] == 1 && frame->textures[1].texels[0] == 5);
}

Test(gfx, a_target_is_copied_again_only_after_it_changes)
{
    const rg_frame *frame = record(
        "local t = gfx.target { size = {4, 2} }\n"
        "local function paint() assert(gfx.size() == t.width) gfx.clear { color = {1, 1, 1} } end\n"
        "gfx.draw_to(t, paint) gfx.draw { mesh = quad, texture = t } gfx.draw { mesh = quad, texture = t }\n"
        "assert(not pcall(gfx.draw_to, t, function() paint() error('x') end))\n"
        "gfx.draw { mesh = quad, texture = t } assert(gfx.snapshot().width == 16 and gfx.aspect() == 2)");
    char summary[32] = "";
    for (size_t i = 0; i < frame->command_count; i++) {
        summary[2 * i] = "cds"[frame->commands[i].kind];
        summary[2 * i + 1] = (char)('0' + frame->commands[i].target.id);
    }
    cr_assert_str_eq(summary, "c1s1d0d0c1s1d0s0");
}

Test(gfx, matrices_follow_the_conventions)
{
    record("local function maps(m, from, to) local p = m * from\n"
           "  for i = 1, 3 do assert(math.abs(p[i] / p[4] - to[i]) < 1e-12, table.concat(p, ' ')) end end\n"
           "maps(mat.rotate_x(math.pi / 2), {0, 1, 0}, {0, 0, 1})\n"
           "maps(mat.rotate_y(math.pi / 2), {0, 0, 1}, {1, 0, 0})\n"
           "maps(mat.rotate_z(math.pi / 2), {1, 0, 0}, {0, 1, 0})\n"
           "maps(mat.translate(1, 2, 3) * mat.scale(2), {1, 1, 1}, {3, 4, 5})\n"
           "maps(mat.perspective(math.pi / 2, 2, 1, 9), {2, 1, -1}, {1, 1, 0})\n"
           "maps(mat.perspective(math.pi / 2, 2, 1, 9), {0, -9, -9}, {0, -1, 1})\n"
           "maps(mat.perspective(1, 1, 1, math.huge), {0, 0, -4}, {0, 0, 0.75})\n"
           "maps(mat.orthographic(1, 3, 2, 6, 1, 5), {3, 2, -2}, {1, -1, 0.25})\n"
           "maps(mat.look_at({5, 1, 0}, {0, 1, 0}), {3, 2, -4}, {4, 1, -2})\n"
           "local m = mat.perspective(1, 2, 3, 4) * mat.rotate_x(1) * mat.translate {4, 5, 6}\n"
           "maps(mat.inverse(m) * m, {7, 8, 9}, {7, 8, 9})\n"
           "assert(mat.translate(7, 0, 0)[13] == 7 and mat.transpose(mat.translate(7, 0, 0))[4] == 7)");
}

Test(gfx, mistakes_are_explained)
{
    assert_refusals(
        drawing,
        (const refusal[]){
            {"gfx.drwa {}", "gfx has no 'drwa'; did you mean 'draw'?"},
            {"gxf.draw {}", "did you mean 'gfx'?"},
            {"math.sine(1)", "did you mean 'math.sin'?"},
            {"quad:draw()", "this mesh has no 'draw'"},
            {"gfx.draw { mesh = quad, colour = {1, 1, 1} }",
             "gfx.draw: unknown key 'colour'; did you mean 'color'?"},
            {"gfx.draw { mesh = quad, blend = 'alhpa' }", "unknown blend 'alhpa'; did you mean 'alpha'?"},
            {"gfx.draw { mesh = quad, blend = 'factors' }",
             "the choices are none, alpha, premultiplied, add"},
            {"gfx.mesh { topology = 'rectangles' }", "the choices are triangles, strip, fan"},
            {"gfx.draw { mesh = quad, cull = 'cw' }", "the choices are none, back, front"},
            {"gfx.draw { mesh = quad, sampler = { fliter = 'linear' } }", "did you mean 'filter'?"},
            {"gfx.draw { mesh = quad, color = {1, 0 / 0, 1} }", "color[2] must be a finite number, not nan"},
            {"gfx.draw { mesh = quad, color = {1, '1', 1} }", "not '1'"},
            {"gfx.draw { mesh = quad, depth_write = 0 }", "must be true or false"},
            {"gfx.draw { mesh = quad, scissor = {0, 0, -1, 1} }", "must not be negative"},
            {"gfx.draw { mesh = quad, color_mask = 'xyz' }", "letters 'rgba'"},
            {"gfx.draw { mesh = quad, texture = quad }", "texture must be a texture, not a mesh"},
            {"gfx.draw { mesh = quad, transform = mat.scale(1e39) }", "not finite"},
            {"gfx.draw { mesh = quad, uniforms = { time = 1 } }", "uniforms need a shader"},
            {"gfx.draw { mesh = quad, stencil = { pass = 'incr' } }", "unknown pass 'incr'"},
            {"gfx.draw { mesh = quad, stencil = { reference = 256 } }", "0 to 255"},
            {"gfx.draw { mesh = quad, stencil = { back = { back = {} } } }", "unknown key 'back'"},
            {"gfx.draw { mesh = quad, blend = { alpha = { constant = {0, 0, 0} } } }",
             "unknown key 'constant'"},
            {"gfx.clear { stencil = -1 }", "0 to 255"},
            {"gfx.target { size = {1, 1}, format = 'depth' }",
             "the choices are rgba8, srgb8, rgba16f, rgba32f"},
            {"gfx.target { size = {1, 1}, colors = 9 }", "1 to 8"},
            {"gfx.snapshot(nil, 1)", "there is no colour 1"},
            {"gfx.snapshot(nil, 'stencil')", "a colour's number or \"depth\""},
            {"gfx.draw { quad }", "only named keys"},
            {"gfx.draw {}", "the key 'mesh' is missing"},
            {"gfx.draw()", "must be a table, not nil"},
            {"gfx.material { depth = 'les' }", "did you mean 'less'?"},
            {"local t = {} t.t = t gfx.material { uniforms = t }", "nested deeper"},
            {"gfx.mesh { position = { {0, 0}, {1, 0}, {0, 1} }, indices = {1, 2, 3} }",
             "indices[3] is 3, which is out of range"},
            {"gfx.mesh { position = { {0, 0} }, indices = {0, -1, 0} }", "indices[2] is -1"},
            {"gfx.mesh { position = { {0, 0} }, indices = {0, 0.5, 0} }", "indices[2] must be an integer"},
            {"gfx.mesh { position = { {0, 0} }, indices = { bytes = '\\0\\0\\1', format = 'uint8' } }",
             "indices[3] is 1"},
            {"gfx.mesh { position = { {0, 0}, {1, math.huge} } }",
             "position[2][2] must be a finite number, not inf"},
            {"gfx.mesh { position = { {0, 1e39} } }", "finite as a 32-bit float"},
            {"gfx.mesh { position = { [0] = {0, 0}, {1, 0} } }", "has the key 0"},
            {"gfx.mesh { position = {0, 0, 1} }", "position[1] must be a list, not 0"},
            {"gfx.mesh { position = { {0} } }", "position[1] must have 2 to 4 items, not 1"},
            {"gfx.mesh { position = { {0, 0} }, uv = {} }", "uv has 0 vertices, but position has 1"},
            {"gfx.mesh { position = { {0, 0} } }", "a multiple of 3 vertices, not 1"},
            {"gfx.mesh { uv = {}, attributes = { uv = {} } }", "given twice"},
            {"gfx.mesh { position = { bytes = 'abc', format = 'float2' } }", "not a multiple of 8"},
            {"gfx.mesh { position = { bytes = ('\\xff'):rep(8), format = 'float2' } }",
             "not finite at byte 0"},
            {"gfx.mesh { vertices = 'abcd', stride = 4, layout = { uv = { format = 'float2' } } }",
             "past the stride"},
            {"gfx.mesh { vertices = {} }", "need a layout"},
            {"gfx.mesh {}", "'position' is missing"},
            {"gfx.texture { size = {2, 2}, pixels = 'abc' }",
             "pixels has 3 bytes, but a size of 2x2 needs 16"},
            {"gfx.texture { size = {1, 1}, pixels = function() return 0, 256, 0 end }",
             "the green that pixels returns"},
            {"mat.perspective(60, 1, 1, 2)", "radians"},
            {"mat.perspective(1, 1, 0, 2)", "positive"},
            {"mat.translate(1, 2)", "mat.translate: z must be a finite number, not nil"},
            {"mat.look_at({0, 1, 0}, {0, 0, 0})", "along up"},
            {"mat.inverse(mat.scale(0))", "no inverse"},
            {"local _ = mat.identity() * 2", "must be a matrix, not 2"},
            {"coroutine.wrap(function() mat.scale('x') end)()", "lua:1: mat.scale: the factor"},
            {NULL}});
}

Test(gfx, empty_uniforms_need_no_shader)
{
    cr_assert_eq(record("gfx.draw { mesh = quad, uniforms = {} }")->command_count, 1);
}
