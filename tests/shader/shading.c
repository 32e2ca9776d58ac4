#include "shader/shading.h"

#include "raster/replay.h"

#include <stdlib.h>

const rg_shader *compile_fragment(const char *code)
{
    static rg_shader shader;
    rg_shader_free(&shader);
    setenv("RASTERGATE_CACHE", scratch_path("cache"), 1);
    rg_glsl stages[RG_STAGE_COUNT] = {[RG_STAGE_FRAGMENT] = {"test.frag", code, strlen(code)}};
    rg_shader_place place;
    rg_error error;
    cr_assert(rg_shader_compile(stages, &(rg_shader_files){0}, &shader, &place, &error), "line %u: %s\n%s",
              place.line, error.message, code);
    return &shader;
}

uint32_t count_operations(const rg_program_desc *program, rg_op op)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < program->instruction_count; i++)
        count += program->instructions[i].op == op;
    return count;
}

static rg_frame *record(const rg_shader *shader, const sample samples[SAMPLES], uint32_t rows)
{
    const float corners[] = {0, 0, 2 * SAMPLES, 0, 0, 2 * (float)rows};
    rg_error error = {0};
    rg_frame *frame = rg_frame_create(SAMPLES, rows, &error);
    cr_assert(frame, "%s", error.message);
    rg_attribute position = {{"position"}, 2, corners};
    rg_texture_desc texture = {.width = 3, .height = SAMPLES, .texels = (const uint8_t *)samples};
    rg_texture_binding binding = {.texture = rg_frame_add_texture(frame, &texture, &error)};
    rg_mesh_desc mesh = {.vertex_count = 3, .attributes = &position, .attribute_count = 1};
    rg_draw_desc draw = {.mesh = rg_frame_add_mesh(frame, &mesh, &error),
                         .fragment_program =
                             rg_frame_add_program(frame, &shader->programs[RG_STAGE_FRAGMENT], &error),
                         .uniforms = shader->words,
                         .uniform_count = shader->word_count,
                         .textures = &binding,
                         .texture_count = 1};
    rg_clear_desc clear = {.has_color = true, .color = UNTOUCHED};
    rg_frame_clear(frame, (rg_target){0}, (rg_origin){0}, &clear, &error);
    rg_frame_draw(frame, (rg_target){0}, (rg_origin){0}, &draw, &error);
    cr_assert_eq(error.code, RG_OK, "%s", error.message);
    return frame;
}

const uint32_t *shade(const char *code, const sample samples[SAMPLES], uint32_t rows)
{
    enum { MAX_ROWS = 64 };
    static uint32_t results[MAX_ROWS * SAMPLES], others[MAX_ROWS * SAMPLES];
    cr_assert_leq(rows, MAX_ROWS);
    const rg_shader *shader = compile_fragment(formatted(
        "#version 450\n"
        "uniform sampler2D samples; out vec4 result; uint A, B, C; int I, J, K; float X, Y, Z;\n"
        "uint word(int n) { return packUnorm4x8(texelFetch(samples, ivec2(n, gl_FragCoord.x), 0)); }\n"
        "%s\n"
        "void main() {\n"
        "  A = word(0); B = word(1); C = word(2); I = int(A); J = int(B); K = int(C);\n"
        "  X = uintBitsToFloat(A); Y = uintBitsToFloat(B); Z = uintBitsToFloat(C);\n"
        "  result = unpackUnorm4x8(run(int(gl_FragCoord.y)));\n"
        "}\n",
        code));
    rg_frame *frame = record(shader, samples, rows);
    for (rg_pipeline pipeline = RG_PIPELINE_SCALAR; pipeline < RG_PIPELINE_COUNT; pipeline++) {
        if (!rg_pipeline_is_native(pipeline, NULL))
            continue;
        uint32_t *pixels = pipeline == RG_PIPELINE_SCALAR ? results : others;
        rg_error error;
        cr_assert(rg_render(frame, pipeline, 1, (uint8_t *)pixels, &error), "%s\n%s", error.message, code);
        cr_assert(memcmp(pixels, results, sizeof(uint32_t) * rows * SAMPLES) == 0,
                  "%s differs from scalar:\n%s", rg_pipeline_name(pipeline), code);
    }
    rg_frame_destroy(frame);
    return results;
}

const uint32_t *shade_expressions(const char *const *expressions, uint32_t count,
                                  const sample samples[SAMPLES])
{
    const char *cases = "";
    for (uint32_t i = 0; i < count; i++)
        cases = formatted("%scase %u: return bits(%s);\n", cases, i, expressions[i]);
    return shade(formatted("uint bits(float x) { return floatBitsToUint(x); }\n"
                           "uint bits(int x) { return uint(x); }\n"
                           "uint bits(uint x) { return x; }\n"
                           "uint bits(bool x) { return uint(x); }\n"
                           "uint run(int row) {\n"
                           "float f; int i, j; uint u, v;\n"
                           "switch (row) {\n%s}\nreturn 0u; }",
                           cases),
                 samples, count);
}

uint32_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}
