/* Loading models as people save them, and as they break. cases/model/ checks what is drawn. */
#include "image/image.h"
#include "model/loading.h"

#include <stdlib.h>
#include <unistd.h>

static const char SCENE[] =
    "local model = gfx.model('%s')\n"
    "return { size = {8, 8}, draw = function() gfx.draw_model { model = model, %s } end }\n";
static const char UNIT_VIEW[] = "transform = mat.orthographic(0, 1, 0, 1, -1, 1)";
static const char SQUARE_OBJ[] = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                                 "f 1/1 2/2 3/3 4/4\n";

/* Bytes as a number that reads 0xRRGGBBAA. */
static const uint32_t RED = 0xff0000ff, GREEN = 0x00ff00ff, BLACK = 0x000000ff, WHITE = 0xffffffff;

static const char *asset(const char *name, size_t *size)
{
    return scratch_read(repository_path(formatted("cases/model/_assets/%s", name)), size);
}

static void copy_asset(const char *name, const char *to)
{
    size_t size;
    const char *bytes = asset(name, &size);
    scratch_write_bytes(to, bytes, size);
}

/* A textured unit square, with a camera that sees just that. */
static const char *square_gltf(void)
{
    copy_asset("square.bin", "scene/square.bin");
    copy_asset("corners.png", "scene/corners.png");
    return formatted(
        "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0, 1]}],\n"
        "\"nodes\": [{\"mesh\": 0}, {\"name\": \"Eye\", \"camera\": 0, \"translation\": [0.5, 0.5, 1]}],\n"
        "\"cameras\": [{\"name\": \"Lens\", \"type\": \"perspective\",\n"
        "  \"perspective\": {\"yfov\": 0.927295218, \"znear\": 0.1}}],\n"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"TEXCOORD_0\": 2}, \"indices\": "
        "5,\n"
        "  \"material\": 0}]}],\n"
        "\"materials\": [{\"pbrMetallicRoughness\": {\"baseColorTexture\": {\"index\": 0}}}],\n"
        "\"textures\": [{\"source\": 0, \"sampler\": 0}], \"samplers\": [{\"magFilter\": 9728}],\n"
        "\"images\": [{\"uri\": \"corners.png\"}],\n%s",
        strstr(asset("mirrored.gltf", NULL), "\"buffers\""));
}

static command_result render(const char *model, const char *keys)
{
    scratch_write("scene/scene.lua", formatted(SCENE, model, keys));
    return run_rastergate("render", "scene/scene.lua", "-o", "out.png");
}

static uint32_t drawn_pixel(const char *model, const char *keys, size_t x, size_t y)
{
    assert_status(render(model, keys), 0);
    rg_image image;
    rg_error error;
    cr_assert(rg_png_load(scratch_path("out.png"), 0, &image, &error), "%s", error.message);
    const uint8_t *bytes = image.pixels + 4 * (y * image.width + x);
    uint32_t color = (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
    rg_image_free(&image);
    return color;
}

static void expect_refusal(const char *model, const char *keys, const char *cause)
{
    command_result result = render(model, keys);
    assert_status(result, 2);
    assert_contains(result.err, "scene.lua:");
    assert_contains(result.err, cause);
}

static const char *edited_square(const char *part, const char *by)
{
    scratch_write("scene/a.gltf", replaced(square_gltf(), part, by));
    return "a.gltf";
}

Test(gltf, a_camera_is_found_by_either_name_and_takes_the_pictures_aspect)
{
    scratch_write("scene/a.gltf", square_gltf());
    cr_assert_eq(drawn_pixel("a.gltf", "camera = 'Eye'", 0, 0), RED);
    cr_assert_eq(drawn_pixel("a.gltf", "camera = 'Lens'", 7, 7), WHITE);
    expect_refusal("a.gltf", "camera = 'Eyes'", "'Eye'");
    expect_refusal("a.gltf", "", "needs a camera or a transform");
    expect_refusal("a.gltf", "camera = 'Eye', transform = mat.identity()", "not both");
}

Test(gltf, a_cameras_own_aspect_wins_and_its_scale_is_ignored)
{
    const char *model = edited_square("\"znear\"", "\"aspectRatio\": 2, \"znear\"");
    cr_assert_eq(drawn_pixel(model, "camera = 'Eye'", 1, 0), BLACK);
    cr_assert_eq(drawn_pixel(model, "camera = 'Eye'", 2, 0), RED);
    model = edited_square("\"camera\": 0", "\"camera\": 0, \"scale\": [9, 3, 20]");
    cr_assert_eq(drawn_pixel(model, "camera = 'Eye'", 7, 0), GREEN);
}

Test(gltf, the_scenes_keys_go_over_the_material)
{
    const char *model = edited_square("9728", "9729");
    cr_assert_neq(drawn_pixel(model, "camera = 'Eye'", 3, 3), RED);
    cr_assert_eq(drawn_pixel(model, "camera = 'Eye', sampler = { filter = 'nearest' }", 3, 3), RED);
    cr_assert_eq(drawn_pixel(model, "camera = 'Eye', sampler = {}, color = {0, 1, 0}", 7, 7), GREEN);
    cr_assert_eq(drawn_pixel(model, "camera = 'Eye', cull = 'front'", 0, 0), BLACK);
}

Test(gltf, a_shader_gets_the_texture_and_the_factor)
{
    const char *keys = "camera = 'Eye', shader = gfx.shader { fragment_code = '#version 450\\n"
                       "in vec2 uv; in vec4 color; uniform sampler2D base; out vec4 result;"
                       "void main() { result = texture(base, uv) * color; }' }";
    const char *model =
        edited_square("\"baseColorTexture\"", "\"baseColorFactor\": [0.2, 1, 1, 1], \"baseColorTexture\"");
    cr_assert_eq(drawn_pixel(model, keys, 0, 0), 0x330000ff);
    model = edited_square("\"baseColorTexture\": {\"index\": 0}", "\"baseColorFactor\": [0.2, 1, 1, 1]");
    cr_assert_eq(drawn_pixel(model, keys, 0, 0), 0x33ffffff);
}

Test(gltf, a_fan_without_indices_and_a_second_uv_set)
{
    cr_assert_eq(drawn_pixel(edited_square("\"indices\": 5", "\"mode\": 6"), UNIT_VIEW, 0, 1), RED);
    const char *text = replaced(square_gltf(), "\"TEXCOORD_0\": 2", "\"TEXCOORD_0\": 6, \"TEXCOORD_1\": 2");
    text = replaced(
        text, "\"SCALAR\"}",
        "\"SCALAR\"}, {\"bufferView\": 1, \"componentType\": 5126, \"count\": 4, \"type\": \"VEC2\"}");
    scratch_write("scene/a.gltf", replaced(text, "{\"index\": 0}", "{\"index\": 0, \"texCoord\": 1}"));
    cr_assert_eq(drawn_pixel("a.gltf", UNIT_VIEW, 7, 0), GREEN);
    cr_assert_eq(drawn_pixel("a.gltf", UNIT_VIEW, 7, 7), WHITE);
}

Test(gltf, names_and_text_as_people_save_them)
{
    const char *text = replaced(square_gltf(), "corners.png", "mes%20images/%C3%A9t%C3%A9%2520.PNG");
    text = replaced(replaced(text, "square.bin", "un carré%20.bin"), "\n", "\r\n");
    copy_asset("corners.png", "scene/mes images/été%20.PNG");
    copy_asset("square.bin", "scene/un carré .bin");
    scratch_write("scene/Un Modèle.GLTF", formatted("\xef\xbb\xbf%s", text));
    cr_assert_eq(drawn_pixel("Un Modèle.GLTF", UNIT_VIEW, 7, 0), GREEN);
}

Test(gltf, a_jpeg_in_a_data_uri)
{
    copy_asset("tiles.jpg", "tiles.jpg");
    const char *uri = formatted("data:image/jpeg;base64,%s", run_program("base64", "-w0", "tiles.jpg").out);
    cr_assert_eq(drawn_pixel(edited_square("corners.png", uri), "camera = 'Eye', sampler = {}", 1, 1),
                 0xc93c28ff);
}

Test(gltf, faults_are_named)
{
    const char *const faults[][3] = {
        {"corners.png", "absent.png", "absent.png"},
        {"square.bin", "absent.bin", "absent.bin"},
        {"corners.png", "square.bin", "neither a PNG nor a JPEG"},
        {"\"2.0\"", "\"1.0\"", "not glTF 2"},
        {"\"meshes\"", "meshes", "bad JSON at line 5"},
        {"\"scenes\"", "\"extensionsRequired\": [\"EXT_meshopt_compression\"], \"scenes\"",
         "EXT_meshopt_compression"},
        {"{\"mesh\": 0}", "{\"mesh\": 0, \"children\": [0]}", "its own ancestor"},
        {"{\"mesh\": 0}", "{\"mesh\": 0, \"children\": [7]}", "there is no node 7"},
        {"{\"mesh\": 0}", "{\"mesh\": 0, \"scale\": [1, 2]}", "\"scale\" must be 3 numbers"},
        {"{\"mesh\": 0}", "{\"mesh\": 3}", "a.gltf"},
        {"\"count\": 4, \"type\": \"VEC3\", \"min\"", "\"count\": 3, \"type\": \"VEC3\", \"min\"",
         "out of range"},
        {"\"count\": 4, \"type\": \"VEC2\"", "\"count\": 2, \"type\": \"VEC2\"", "2 values for 4 vertices"},
        {", \"TEXCOORD_0\": 2", "", "needs TEXCOORD_0"},
        {"\"pbrMetallicRoughness\"", "\"pbrMetallicRoughness\": [], \"extras\"", "must be an object"},
        {"\"znear\": 0.1", "\"znear\": 0", "impossible"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        expect_refusal(edited_square(faults[i][0], faults[i][1]), UNIT_VIEW, faults[i][2]);
}

static const char *nested_nodes(int depth)
{
    const char *nodes = "{\"camera\": 0}";
    for (int i = 1; i < depth; i++)
        nodes = formatted("%s, {\"children\": [%d]}", nodes, i - 1);
    scratch_write(
        "scene/a.gltf",
        formatted("{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [%d]}], \"nodes\": [%s],"
                  "\"cameras\": [{\"type\": \"perspective\", \"perspective\": {\"yfov\": 1, \"znear\": 1}}]}",
                  depth - 1, nodes));
    return "a.gltf";
}

Test(gltf, nodes_nest_up_to_the_limit)
{
    assert_status(render(nested_nodes(256), UNIT_VIEW), 0);
    expect_refusal(nested_nodes(257), UNIT_VIEW, "limit of 256");
}

/* Loads one mesh of zeros at 256 nodes, and perhaps a triangle that has a single vertex. */
static command_result load_copies(int vertices, int triangles, bool one_more)
{
    static const char text[] =
        "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [%s]}], \"nodes\": [%s{\"mesh\": 1}],\n"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"indices\": 1}]},\n"
        "  {\"primitives\": [{\"attributes\": {\"POSITION\": 2}, \"indices\": 3}]}],\n"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": %d, \"type\": \"VEC3\"},\n"
        "  {\"bufferView\": 0, \"componentType\": 5125, \"count\": %d, \"type\": \"SCALAR\"},\n"
        "  {\"bufferView\": 0, \"componentType\": 5126, \"count\": 1, \"type\": \"VEC3\"},\n"
        "  {\"bufferView\": 0, \"componentType\": 5125, \"count\": 3, \"type\": \"SCALAR\"}],\n"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 2097152}],\n"
        "\"buffers\": [{\"uri\": \"zeros.bin\", \"byteLength\": 2097152}]}";
    const char *roots = one_more ? "256, 0" : "0", *nodes = "{\"mesh\": 0}, ";
    for (int i = 1; i < 256; i++) {
        roots = formatted("%s, %d", roots, i);
        nodes = formatted("%s{\"mesh\": 0}, ", nodes);
    }
    cr_assert_eq(truncate(scratch_write("scene/zeros.bin", ""), 2097152), 0);
    scratch_write("scene/a.gltf", formatted(text, roots, nodes, vertices, 3 * triangles));
    scratch_write("scene/scene.lua", "gfx.model('a.gltf') error('it loaded')");
    return run_rastergate("record", "scene/scene.lua", "-o", "a.frame", "--timeout", "600");
}

Test(gltf, vertices_and_triangles_count_up_to_the_limit)
{
    enum { EACH = 33554432 / 256 };
    assert_contains(load_copies(EACH, 1, false).err, "it loaded");
    assert_contains(load_copies(EACH, 1, true).err, "limit of 33554432");
    assert_contains(load_copies(3, EACH, false).err, "it loaded");
    assert_contains(load_copies(3, EACH, true).err, "limit of 33554432");
}

Test(model, other_files_are_refused)
{
    scratch_write_bytes("scene/cut.glb", asset("plan.glb", NULL), 5000);
    expect_refusal("cut.glb", UNIT_VIEW, "cut short");
    scratch_write("scene/a.stl", "solid a\nendsolid a\n");
    expect_refusal("a.stl", UNIT_VIEW, ".gltf, .glb or .obj");
    scratch_write("scene/bare.obj", "# nothing\n");
    expect_refusal("bare.obj", UNIT_VIEW, "no triangles");
}

Test(model, nothing_outside_the_scenes_folder_is_read)
{
    copy_asset("corners.png", "corners.png");
    copy_asset("square.bin", "square.bin");
    scratch_write("a.mtl", "newmtl a\n");
    scratch_write("scene/a.obj", formatted("mtllib ../a.mtl\n%s", SQUARE_OBJ));
    expect_refusal("a.obj", UNIT_VIEW, "outside");
    expect_refusal(edited_square("corners.png", "%2e%2e/corners.png"), UNIT_VIEW, "outside");
    expect_refusal(edited_square("square.bin", scratch_path("square.bin")), UNIT_VIEW, "outside");
}

Test(obj, names_and_text_as_people_save_them)
{
    copy_asset("corners.png", "scene/matières/mes images/été.png");
    scratch_write("scene/matières/ma pierre.MTL",
                  "\xef\xbb\xbfnewmtl la pierre \r\n\tmap_Kd mes images\\été.png \r\n");
    scratch_write("scene/Un Carré.OBJ",
                  "\xef\xbb\xbfmtllib matières/ma pierre.MTL\r\nusemtl la pierre\r\n"
                  "v 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nvt 0 0\r\nvt 1 0\r\nvt 1 1\r\nf 1/1 2/2 3/3");
    const char *keys = formatted("%s, sampler = {}", UNIT_VIEW);
    cr_assert_eq(drawn_pixel("Un Carré.OBJ", keys, 7, 2), GREEN);
    cr_assert_eq(drawn_pixel("Un Carré.OBJ", keys, 7, 7), WHITE);
}

Test(obj, is_white_without_a_material_and_takes_vertex_colors)
{
    scratch_write("scene/a.obj", SQUARE_OBJ);
    cr_assert_eq(drawn_pixel("a.obj", UNIT_VIEW, 4, 4), WHITE);
    scratch_write("scene/a.obj", formatted("mtllib a.mtl\n%s", SQUARE_OBJ));
    scratch_write("scene/a.mtl", "# Material Count: 0\n");
    cr_assert_eq(drawn_pixel("a.obj", UNIT_VIEW, 4, 4), WHITE);
    scratch_write("scene/a.mtl", "newmtl unused\nKd 1 0 0\n");
    cr_assert_eq(drawn_pixel("a.obj", UNIT_VIEW, 4, 4), WHITE);
    scratch_write("scene/a.obj", "v 0 0 0 0 1 0\nv 2 0 0 0 1 0\nv 0 2 0 0 1 0\nf 3 2 1\n");
    cr_assert_eq(drawn_pixel("a.obj", UNIT_VIEW, 4, 4), GREEN);
}

Test(obj, map_d_turns_on_the_textures_alpha)
{
    copy_asset("corners.png", "scene/corners.png");
    scratch_write("scene/a.obj", formatted("mtllib a.mtl\nusemtl a\n%s", SQUARE_OBJ));
    scratch_write("scene/a.mtl", "newmtl a\nmap_Kd corners.png\nmap_d corners.png\n");
    cr_assert_eq(drawn_pixel("a.obj", formatted("%s, sampler = {}", UNIT_VIEW), 7, 0), 0x009900ff);
}

Test(obj, may_be_indented_commented_and_continued)
{
    scratch_write("scene/a.obj",
                  "# from C:\\models\\\nusemtl grey\n  v .0 .0 .0 # origin\n\tv 2 0 0\nv 0 2\\\n 0\n"
                  "vt .5\n F 1/1 2/1 3/1# all\nmtllib one more.mtl a.mtl\n");
    scratch_write("scene/one more.mtl", "newmtl red\nKd 1 0 0\n");
    scratch_write("scene/a.mtl", "newmtl grey\nKd .2 # all three\n");
    cr_assert_eq(drawn_pixel("a.obj", UNIT_VIEW, 4, 4), 0x333333ff);
}

Test(obj, texture_options_scale_move_and_clamp)
{
    const char *keys = formatted("%s, sampler = {}", UNIT_VIEW);
    copy_asset("corners.png", "scene/2 corners.png");
    scratch_write("scene/a.obj", formatted("mtllib a.mtl\nusemtl a\n%s", SQUARE_OBJ));
    scratch_write("scene/a.mtl", "newmtl a\nmap_Kd -blendu off 2 corners.png\n");
    cr_assert_eq(drawn_pixel("a.obj", keys, 0, 0), RED);
    scratch_write("scene/a.mtl", "newmtl a\nmap_Kd -s 0.5 0.5 -o 0.5 0.5 0 2 corners.png\n");
    cr_assert_eq(drawn_pixel("a.obj", keys, 0, 7), GREEN);
    cr_assert_eq(drawn_pixel("a.obj", keys, 7, 0), GREEN);
    scratch_write("scene/a.mtl", "newmtl a\nmap_Kd -o 2 -2 -clamp on 2 corners.png\n");
    cr_assert_eq(drawn_pixel("a.obj", UNIT_VIEW, 0, 0), WHITE);
}

Test(obj, what_is_missing_is_named)
{
    scratch_write("scene/a.obj", formatted("mtllib stones.mtl\nusemtl granite\n%s", SQUARE_OBJ));
    expect_refusal("a.obj", UNIT_VIEW, "stones.mtl");
    scratch_write("scene/stones.mtl", "newmtl slate\n");
    expect_refusal("a.obj", UNIT_VIEW, "'granite'");
    scratch_write("scene/stones.mtl", "newmtl granite\nmap_Kd granite.jpg\n");
    expect_refusal("a.obj", UNIT_VIEW, "granite.jpg");
    size_t size;
    const char *jpeg = asset("tiles.jpg", &size);
    scratch_write_bytes("scene/granite.jpg", jpeg, size - 20);
    expect_refusal("a.obj", UNIT_VIEW, "granite.jpg: bad JPEG");
}

Test(model, loads_once_and_knows_its_bounds)
{
    scratch_write("scene/a.obj", "v -1 2 3\nv 4 -5 6\nv 0 0 9\nf 1 2 3\n");
    scratch_write("scene/scene.lua", "local model = gfx.model('a.obj')\n"
                                     "assert(model == gfx.model('./a.obj'))\n"
                                     "local low, high = model:bounds()\n"
                                     "error(table.concat(low, ' ') .. ' to ' .. table.concat(high, ' '))\n");
    assert_contains(run_rastergate("render", "scene/scene.lua", "-o", "out.png").err,
                    "-1.0 -5.0 3.0 to 4.0 2.0 9.0");
}
