/* Each thing that a frame or a builder refuses, and that a refusal changes nothing. */
#include "raster/fixture.h"

#include <math.h>

static void check_refusal(int line, bool accepted, rg_error_code code, const char *part)
{
    cr_expect(!accepted && failure.code == code && strstr(failure.message, part), "line %d: %s", line,
              accepted ? "accepted" : failure.message);
    failure = (rg_error){0};
}

#define invalid(accepted, part) check_refusal(__LINE__, accepted, RG_ERROR_INPUT, part)
#define too_much(accepted, part) check_refusal(__LINE__, accepted, RG_ERROR_LIMIT, part)

#define MESH(...) rg_frame_add_mesh(frame, &(rg_mesh_desc){__VA_ARGS__}, &failure).id
#define DRAW(...) rg_frame_draw(frame, PICTURE, NOWHERE, &(rg_draw_desc){__VA_ARGS__}, &failure)
#define PROGRAM(...) rg_frame_add_program(frame, &(rg_program_desc){__VA_ARGS__}, &failure).id

static const uint32_t zeros[16];
static const float numbers[6];

Test(validation, sizes)
{
    const uint8_t *texels = (const uint8_t *)zeros;
    invalid(rg_frame_create(0, 5, &failure), "picture of 0x5 is empty");
    too_much(rg_frame_create(1, RG_MAX_SIZE + 1, &failure), "limit of 16384");
    begin_frame(RG_MAX_SIZE, RG_MAX_SIZE);
    invalid(rg_frame_add_target(frame, 5, 0, &failure).id, "target of 5x0");
    too_much(rg_frame_add_target(frame, UINT32_MAX, 1, &failure).id, "limit of 16384");
    invalid(
        rg_frame_add_texture(frame, &(rg_texture_desc){.width = 0, .height = 1, .texels = texels}, &failure)
            .id,
        "empty");
    invalid(
        rg_frame_add_texture(frame, &(rg_texture_desc){.width = 1, .height = 1, .texels = NULL}, &failure).id,
        "no texels");
    too_much(rg_frame_add_texture(frame, &(rg_texture_desc){.width = 1, .height = 1 << 16, .texels = texels},
                                  &failure)
                 .id,
             "16384");
    invalid(rg_frame_add_buffer(frame, &(rg_buffer_desc){zeros, 0}, &failure).id, "empty");
    too_much(rg_frame_add_buffer(frame, &(rg_buffer_desc){zeros, RG_MAX_BUFFER_WORDS + 1}, &failure).id,
             "words");
    invalid(rg_frame_resize(frame, 0, 0, &failure), "empty");
    must(rg_frame_resize(frame, 3, 2, &failure));
    clear_to(PICTURE, (rg_clear_desc){0});
    invalid(rg_frame_resize(frame, 4, 4, &failure), "once it has been used");
    cr_expect(frame->targets[0].width == 3 && frame->target_count == 1 && !frame->texture_count &&
              !frame->buffer_count);
}

Test(validation, meshes)
{
    rg_attribute endless = {.components = 1, .values = numbers};
    memset(endless.name.text, 'x', RG_NAME_SIZE);
    const rg_attribute twins[] = {{{"uv"}, 2, numbers}, {{"uv"}, 1, numbers}};
    begin_frame(1, 1);
    too_much(MESH(.vertex_count = RG_MAX_VERTICES + 1), "vertices");
    too_much(MESH(.indices = zeros, .index_count = RG_MAX_INDICES + 1), "indices");
    too_much(MESH(.attributes = twins, .attribute_count = RG_MAX_ATTRIBUTES + 1), "attributes");
    too_much(MESH(.words_per_primitive = RG_MAX_PRIMITIVE_WORDS + 1), "words");
    invalid(MESH(.topology = RG_TOPOLOGY_LINE_LOOP + 1), "topology");
    invalid(MESH(.vertex_count = 4), "multiple of 3 vertices, not 4");
    invalid(MESH(RG_TOPOLOGY_RECTANGLES, 2, .indices = zeros, .index_count = 3), "multiple of 2 indices");
    invalid(MESH(.vertex_count = 3, .index_count = 3), "has none");
    invalid(MESH(.vertex_count = 3, .indices = (uint32_t[]){0, 3, 1}, .index_count = 3),
            "index 3 is out of range");
    invalid(MESH(.attributes = &endless, .attribute_count = 1), "no end");
    invalid(MESH(.attributes = twins, .attribute_count = 2), "two attributes named 'uv'");
    invalid(MESH(.attributes = &(rg_attribute){{"a"}, 0, numbers}, .attribute_count = 1), "0 components");
    invalid(MESH(.attributes = &(rg_attribute){{"a"}, 5, numbers}, .attribute_count = 1), "5 components");
    invalid(MESH(.vertex_count = 3, &(rg_attribute){{"a"}, 1, NULL}, 1), "no values");
    invalid(MESH(.vertex_count = 3, &(rg_attribute){{"a"}, 1, (float[]){0, 0, NAN}}, 1),
            "vertex 2 is not finite");
    invalid(MESH(.vertex_count = 3, .words_per_primitive = 1), "has none");
    invalid(MESH(.vertex_count = 3, .primitive_origins = &(rg_origin){.file = {1}}), "names a file");
    cr_expect_eq(frame->mesh_count, 0);
}

Test(validation, draws_and_clears)
{
    begin_frame(1, 1);
    rg_mesh mesh = whole_picture(), bare = {MESH(.vertex_count = 3)};
    rg_texture texture = add_texels(1, 1, zeros);
    invalid(DRAW(.mesh = {0}), "mesh is not in the frame");
    invalid(DRAW(.mesh = {3}), "mesh is not in the frame");
    invalid(DRAW(.mesh = bare), "no position");
    invalid(DRAW(mesh, .has_transform = true, .transform[15] = INFINITY), "transform is not finite");
    invalid(DRAW(mesh, .has_color = true, .color[3] = NAN), "colour is not finite");
    invalid(DRAW(mesh, .has_scissor = true, .scissor.height = -1), "negative size");
    invalid(DRAW(mesh, .has_viewport = true, .viewport.width = -1), "viewport has a negative size");
    too_much(DRAW(mesh, .has_viewport = true, .viewport.y = INT32_MAX), "limit of 32768");
    invalid(DRAW(mesh, .point_size = -1), "point size is negative");
    invalid(DRAW(mesh, .depth_bias.slope = NAN), "depth_bias.slope is not finite");
    too_much(DRAW(mesh, .has_instances = true, .instances = RG_MAX_INSTANCES + 1), "instances");
    invalid(DRAW(mesh, .instance_attributes = {3}), "instance attributes are not in the frame");
    invalid(DRAW(mesh, .has_instances = true, .instances = 4, .instance_attributes = bare), "for only 3");
    invalid(DRAW(mesh, .cull = RG_CULL_FRONT + 1), "unknown");
    invalid(DRAW(mesh, .alpha_test = RG_COMPARE_NEVER + 1), "unknown");
    invalid(DRAW(mesh, .depth_test = RG_COMPARE_NEVER + 1), "unknown");
    invalid(DRAW(mesh, .blend.mode = RG_BLEND_FACTORS + 1), "unknown blend");
    invalid(DRAW(mesh, .blend.color.source = RG_FACTOR_SRC_ALPHA_SATURATE + 1), "unknown blend");
    invalid(DRAW(mesh, .blend.alpha.equation = RG_EQUATION_MAX + 1), "unknown blend");
    too_much(DRAW(mesh, .uniform_count = RG_MAX_UNIFORM_WORDS + 1), "uniform words");
    too_much(DRAW(mesh, .texture_count = RG_MAX_BINDINGS + 1), "textures");
    too_much(DRAW(mesh, .buffer_count = RG_MAX_BINDINGS + 1), "buffers");
    invalid(DRAW(mesh, .uniform_count = 1), "that it lacks");
    invalid(DRAW(mesh, .textures = &(rg_texture_binding){.texture = {2}}, 1),
            "texture 0 is not in the frame");
    invalid(DRAW(mesh, .textures = &(rg_texture_binding){texture, {.wrap_v = 3}}, 1),
            "unknown textures.wrap_v 3");
    invalid(DRAW(mesh, .buffers = &(rg_buffer){0}, 1), "buffer 0 is not in the frame");
    invalid(DRAW(mesh, .fragment_program = {1}), "not a fragment program");
    invalid(rg_frame_draw(frame, (rg_target){1}, NOWHERE, &(rg_draw_desc){.mesh = mesh}, &failure), "lacks");
    invalid(rg_frame_clear(frame, PICTURE, (rg_origin){.file = {1}}, &(rg_clear_desc){0}, &failure), "lacks");
    invalid(rg_frame_snapshot(frame, (rg_target){1}, NOWHERE, &failure).id, "lacks");
    cr_expect(frame->command_count == 0 && frame->texture_count == 1);
}

Test(validation, a_draw_must_supply_what_its_programs_read)
{
    static const struct {
        rg_op op;
        const char *message;
    } cases[] = {{RG_OP_UNIFORM, "3 uniform words"},
                 {RG_OP_READ, "3 buffers"},
                 {RG_OP_READ_MIXED, "3 buffers"},
                 {RG_OP_FETCH, "3 textures"},
                 {RG_OP_TEXTURE_LEVELS, "3 textures"},
                 {RG_OP_PRIMITIVE, "3 words for each primitive"},
                 {RG_OP_PLANE, "8 words for each primitive"}};
    begin_frame(1, 1);
    for (size_t i = 0; i < COUNT(cases); i++) {
        rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
        rg_instruction instruction = {.op = cases[i].op, .immediate = 2};
        for (size_t k = 0; k < rg_op_describe(cases[i].op)->operand_count; k++)
            instruction.operands[k] = rg_int(builder, 0);
        rg_program program = add_program(builder, rg_emit(builder, instruction));
        invalid(DRAW(whole_picture(), .fragment_program = program), cases[i].message);
        invalid(DRAW(whole_picture(), .vertex_program = program), "not a vertex program");
    }
}

/* The first instruction is always a constant, value 1, and there are four variables. */
static bool accepts(rg_stage stage, const rg_instruction *instructions, uint32_t count)
{
    return PROGRAM(stage, instructions, count, .variable_count = 4);
}

#define LIST(...) ((rg_instruction[]){{.op = RG_OP_CONSTANT}, __VA_ARGS__})
#define VERTEX(...) accepts(RG_STAGE_VERTEX, LIST(__VA_ARGS__), COUNT(LIST(__VA_ARGS__)))
#define FRAGMENT(...) accepts(RG_STAGE_FRAGMENT, LIST(__VA_ARGS__), COUNT(LIST(__VA_ARGS__)))
#define OP(name, ...) ((rg_instruction){.op = RG_OP_##name, .line = 1, __VA_ARGS__})

Test(validation, programs)
{
    rg_instruction labelled = {.op = RG_OP_CONSTANT};
    rg_name name;
    memset(labelled.label, 'x', sizeof labelled.label);
    memset(name.text, 'x', sizeof name.text);
    begin_frame(1, 1);
    invalid(PROGRAM(.stage = 2), "stage");
    too_much(PROGRAM(.instructions = &labelled, .instruction_count = RG_MAX_INSTRUCTIONS + 1),
             "instructions");
    too_much(PROGRAM(.variable_count = RG_MAX_VARIABLES + 1), "variables");
    too_much(PROGRAM(.inputs = &name, .input_count = RG_MAX_ATTRIBUTES + 1), "inputs");
    invalid(PROGRAM(.inputs = &name, .input_count = 1), "no end");
    invalid(VERTEX(labelled), "label with no end");
    invalid(VERTEX({.op = RG_OP_CONSTANT, .type = RG_TYPE_COLOR + 1}), "type that does not exist");
    invalid(VERTEX(OP(COUNT, )), "unknown operation");
    invalid(VERTEX(OP(PIXEL_X, )), "(pixel_x) is not available");
    invalid(VERTEX(OP(DDX, .operands = {1})), "not available");
    invalid(VERTEX(OP(DISCARD, .operands = {1})), "not available");
    invalid(FRAGMENT(OP(VERTEX_INDEX, )), "not available");
    invalid(VERTEX(OP(NOT, .operands = {1, 1})), "too many operands");
    invalid(VERTEX(OP(ADD, .operands = {1})), "missing or not visible");
    invalid(VERTEX(OP(NOT, .operands = {2})), "missing or not visible");
    invalid(VERTEX(OP(SET, .operands = {1}), OP(NOT, .operands = {2})), "missing or not visible");
    invalid(VERTEX(OP(BLOCK, ), OP(GET, ), OP(END, ), OP(NOT, .operands = {3})), "not visible");
    invalid(VERTEX(OP(BLOCK, ), OP(GET, ), OP(END, ), OP(BLOCK, ), OP(NOT, .operands = {3}), OP(END, )),
            "not visible");
    invalid(VERTEX(OP(END, )), "closes nothing");
    invalid(VERTEX(OP(LOOP, )), "leaves a construct open");
    invalid(VERTEX(OP(GET_AT, .operands = {1}, .immediate = 1, .length = 4)), "immediate");
    invalid(VERTEX(OP(SET_AT, .operands = {1, 1}, .length = 0)), "immediate");
    invalid(VERTEX(OP(ATTRIBUTE, )), "immediate");
    invalid(VERTEX(OP(BLOCK, ), OP(BREAK, .operands = {1}, .immediate = 2), OP(END, )), "immediate");
    invalid(VERTEX(OP(BLOCK, ), OP(BREAK, .operands = {1}), OP(END, )), "immediate");
    invalid(VERTEX(OP(BLOCK, ), OP(OUTPUT, .operands = {1}), OP(END, )), "out of place");
    invalid(VERTEX(OP(OUTPUT, .operands = {1}), OP(OUTPUT, .operands = {1})), "out of place");
    cr_expect_eq(frame->program_count, 0);
}

static const struct {
    rg_op op;
    uint32_t largest;
} immediates[] = {
    {RG_OP_UNIFORM, RG_MAX_UNIFORM_WORDS - 1},
    {RG_OP_UNIFORM_AT, 0},
    {RG_OP_READ, RG_MAX_BINDINGS - 1},
    {RG_OP_SAMPLE, RG_MAX_BINDINGS - 1},
    {RG_OP_VARYING_FLAT, RG_MAX_VARYINGS - 1},
    {RG_OP_PRIMITIVE, RG_MAX_PRIMITIVE_WORDS - 1},
    {RG_OP_PLANE, RG_MAX_PRIMITIVE_WORDS - 6},
    {RG_OP_FIELD, 31},
    {RG_OP_PAIR_SAR, 15},
    {RG_OP_PAIR_SPREAD, 3},
    {RG_OP_UNPACK, 3},
    {RG_OP_ADD, 0},
    {RG_OP_GET, 3},
    {RG_OP_TARGET_PLANE, RG_PLANE_COUNT - 1},
};

static rg_instruction on_value_one(rg_op op, uint32_t immediate)
{
    rg_instruction instruction = {.op = op, .immediate = immediate};
    for (size_t i = 0; i < rg_op_describe(op)->operand_count; i++)
        instruction.operands[i] = 1;
    return instruction;
}

Test(validation, immediates_stop_at_their_limits)
{
    begin_frame(1, 1);
    for (size_t i = 0; i < COUNT(immediates); i++) {
        must(FRAGMENT(on_value_one(immediates[i].op, immediates[i].largest)));
        invalid(FRAGMENT(on_value_one(immediates[i].op, immediates[i].largest + 1)), "immediate");
        invalid(FRAGMENT(on_value_one(immediates[i].op, UINT32_MAX)), "immediate");
    }
    must(FRAGMENT(on_value_one(RG_OP_OUTPUT, RG_OUTPUT_PACKED - 1)));
    invalid(FRAGMENT(on_value_one(RG_OP_OUTPUT, RG_OUTPUT_PACKED)), "only the renderer");
    invalid(FRAGMENT(on_value_one(RG_OP_BLEND_CONSTANT, 0)), "only the renderer");
    invalid(FRAGMENT(on_value_one(RG_OP_OUTPUT, RG_FRAGMENT_OUTPUTS)), "immediate");
}

static bool finishes(rg_builder *builder)
{
    rg_program_desc desc;
    bool finished = rg_builder_finish(builder, &desc, &failure);
    rg_builder_destroy(builder);
    return finished;
}

Test(validation, folding_hides_no_bad_immediate)
{
    for (size_t i = 0; i < COUNT(immediates); i++) {
        rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
        rg_int(builder, 5);
        rg_emit(builder, on_value_one(immediates[i].op, immediates[i].largest + 1));
        invalid(finishes(builder), "immediate");
    }
}

Test(validation, counts_without_their_arrays)
{
    begin_frame(1, 1);
    invalid(MESH(.attribute_count = 1), "has none");
    invalid(PROGRAM(.instruction_count = 1), "that it lacks");
    invalid(PROGRAM(.input_count = 1), "that it lacks");
}

Test(validation, nesting_works_up_to_its_limit)
{
    use_pipeline(rg_pipeline_widest());
    begin_frame(1, 1);
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_builder_add_variables(builder, 1);
    for (int i = 0; i < RG_MAX_NESTING; i++)
        rg_op1(builder, RG_OP_LOOP, 0);
    rg_opn(builder, RG_OP_SET, 0, rg_int(builder, 9));
    rg_opn(builder, RG_OP_BREAK, RG_MAX_NESTING, rg_int(builder, -1));
    for (int i = 0; i < RG_MAX_NESTING; i++)
        rg_op1(builder, RG_OP_END, 0);
    draw((rg_draw_desc){.mesh = whole_picture(),
                        .fragment_program = add_program(builder, rg_op1(builder, RG_OP_GET, 0))});
    cr_expect_eq(*render(), 9);

    static rg_instruction blocks[RG_MAX_NESTING + 1];
    builder = rg_builder_create(RG_STAGE_FRAGMENT);
    for (size_t i = 0; i < COUNT(blocks); i++)
        rg_emit(builder, blocks[i] = OP(BLOCK, ));
    too_much(finishes(builder), "limit of 256");
    too_much(accepts(RG_STAGE_VERTEX, blocks, COUNT(blocks)), "limit of 256");
}

Test(validation, a_frame_refuses_the_renderers_own_operations)
{
    rg_instruction program[2] = {{.op = RG_OP_CONSTANT}, {.op = RG_OP_TEXTURE_WORD, .operands = {1}}};
    invalid(accepts(RG_STAGE_VERTEX, program, 2), "only the renderer");
    program[1].op = RG_OP_TEXTURE_FOUR;
    invalid(accepts(RG_STAGE_VERTEX, program, 2), "only the renderer");
}

Test(validation, a_builder_remembers_its_first_failure)
{
    rg_builder *builder = rg_builder_create(RG_STAGE_VERTEX);
    rg_op1(builder, RG_OP_COUNT, 0);
    cr_expect_eq(rg_int(builder, 1) + rg_builder_add_variables(builder, UINT32_MAX), 0);
    invalid(finishes(builder), "unknown operation");

    builder = rg_builder_create(RG_STAGE_VERTEX);
    rg_builder_add_variables(builder, RG_MAX_VARIABLES);
    rg_builder_add_variables(builder, 1);
    too_much(finishes(builder), "16385 variables");

    builder = rg_builder_create(RG_STAGE_VERTEX);
    for (int i = 0; i <= RG_MAX_ATTRIBUTES; i++)
        rg_builder_add_input(builder, formatted("input%d", i));
    too_much(finishes(builder), "17 inputs");

    builder = rg_builder_create(RG_STAGE_VERTEX);
    rg_builder_add_input(builder, formatted("%*d", RG_NAME_SIZE, 0));
    too_much(finishes(builder), "attribute's name");

    builder = rg_builder_create(RG_STAGE_VERTEX);
    for (int i = 0; i <= RG_MAX_INSTRUCTIONS; i++)
        rg_op1(builder, RG_OP_GET, 0);
    cr_expect_eq(rg_builder_instruction_count(builder), RG_MAX_INSTRUCTIONS);
    too_much(finishes(builder), "instructions");
}

Test(validation, a_builder_reuses_only_visible_values)
{
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value x = rg_op1(builder, RG_OP_PIXEL_X, 0);
    rg_op1(builder, RG_OP_BLOCK, 0);
    cr_expect_eq(rg_op1(builder, RG_OP_PIXEL_X, 0), x);
    rg_value inner = rg_op1(builder, RG_OP_NOT, x);
    rg_op1(builder, RG_OP_END, 0);
    cr_expect_neq(rg_op1(builder, RG_OP_NOT, x), inner);
    must(finishes(builder));
}

Test(validation, names_and_objects_stop_at_their_limits)
{
    begin_frame(1, 1);
    for (uint32_t i = 0; i < RG_MAX_NAMES; i++) {
        const char *name = formatted("%u", i);
        must(rg_frame_add_file(frame, name, &failure).id &&
             rg_frame_add_to_counter(frame, name, i, &failure));
    }
    cr_expect_eq(rg_frame_add_file(frame, "7", &failure).id, 8);
    cr_expect(rg_frame_add_to_counter(frame, "7", 3, &failure) && frame->counters[7].value == 10);
    too_much(rg_frame_add_file(frame, "more", &failure).id, "files");
    too_much(rg_frame_add_to_counter(frame, "more", 1, &failure), "counters");
    too_much(rg_frame_add_to_counter(frame, formatted("%*d", RG_NAME_SIZE, 0), 1, &failure),
             "counter's name");
    while (frame->target_count < RG_MAX_OBJECTS)
        must(rg_frame_add_target(frame, 1, 1, &failure).id);
    too_much(rg_frame_add_target(frame, 1, 1, &failure).id, "targets");
}
