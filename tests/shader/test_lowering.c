/* The shape of the programs, which decides their speed, and modules that are damaged. */
#include "shader/link.h"
#include "shader/shading.h"
#include "shader/tools.h"

#include <stdlib.h>

static const rg_program_desc *program_of(const char *body)
{
    const char *code = formatted("#version 450\nin vec2 uv; uniform int count; out vec4 result;\n%s", body);
    return &compile_fragment(code)->programs[RG_STAGE_FRAGMENT];
}

Test(lowering, short_branches_and_counted_loops_need_no_control)
{
    const rg_program_desc *program = program_of("float twice(float x) { return x > 0.5 ? x : x * 2.0; }\n"
                                                "void main() {\n"
                                                "  float weights[3] = float[](uv.x, uv.y, 1.0);\n"
                                                "  for (int i = 0; i < 3; i++)\n"
                                                "    if (uv.x < 0.2) result[i] = twice(weights[i]);\n"
                                                "}");
    cr_expect_eq(program->variable_count, 0);
    cr_expect_eq(count_operations(program, RG_OP_END), 0);
}

Test(lowering, long_loops_stay_loops_and_know_their_line)
{
    const rg_program_desc *program = program_of("void main() {\n"
                                                "  for (int i = 0; i < 1000; i++) {\n"
                                                "    if (i > count) break;\n"
                                                "    result.x += uv.x;\n"
                                                "  }\n"
                                                "}");
    cr_expect_eq(count_operations(program, RG_OP_LOOP), 1);
    cr_expect_eq(count_operations(program, RG_OP_END), 1);
    for (uint32_t i = 0; i < program->instruction_count; i++)
        if (program->instructions[i].op == RG_OP_LOOP)
            cr_expect_eq(program->instructions[i].line, 4);
}

Test(lowering, a_constant_table_is_stored_once)
{
    const rg_shader *shader =
        compile_fragment("#version 450\nin vec2 uv; out vec4 result;\n"
                         "const float table[6] = float[](1, 2, 3, 4, 5, 6);\n"
                         "void main() { result.xy = vec2(table[int(uv.x)], table[int(uv.y)]); }");
    cr_assert_eq(shader->word_count, 6);
    cr_expect_eq(shader->words[5], rg_bits_of(6));
    cr_expect_eq(shader->programs[RG_STAGE_FRAGMENT].variable_count, 0);
}

Test(lowering, unrolling_does_not_change_a_result)
{
    static sample samples[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        samples[i] = (sample){rg_bits_of((float)i / 77), 9, 0};
    const uint32_t *results =
        shade("float sum(int count) {\n"
              "  float total = 0.0;\n"
              "  for (int i = 1; i < count; i++)\n"
              "    total += sin(0.37 * i) * X / i + smoothstep(0.0, float(i), X) + pow(X, i);\n"
              "  return total;\n"
              "}\n"
              "uint run(int row) { return floatBitsToUint(row == 0 ? sum(9) : sum(J)); }",
              samples, 2);
    cr_expect_neq(results[100], results[101]);
    cr_expect_arr_eq(results, results + SAMPLES, SAMPLES * sizeof *results);
}

Test(lowering, describes_its_interface_to_other_renderers)
{
    const rg_shader *shader =
        compile_fragment("#version 330\n"
                         "struct Light { mat3x2 turn; bool on[2]; };\n"
                         "uniform Light lights[1]; uniform sampler2D unused, tex; out vec4 result;\n"
                         "void main() { result = texture(tex, lights[0].turn[1]); }");
    cr_expect_str_eq(
        shader->programs[RG_STAGE_FRAGMENT].interface,
        "{\"uniforms\":["
        "{\"name\":\"lights[0].on\",\"type\":\"bool\",\"rows\":1,\"columns\":1,\"count\":2,\"word\":7},"
        "{\"name\":\"lights[0].turn\",\"type\":\"float\",\"rows\":2,\"columns\":3,\"count\":1,\"word\":1}],"
        "\"samplers\":[{\"name\":\"tex\",\"binding\":0}]}");
}

Test(lowering, calls_that_double_at_each_level_meet_a_limit)
{
    const char *code = "#version 450\nin vec2 uv; out vec4 result; float f0(float x) { return x * uv.x; }\n";
    for (int i = 1; i <= 40; i++)
        code = formatted("%sfloat f%d(float x) { return f%d(f%d(x)); }\n", code, i, i - 1, i - 1);
    code = formatted("%svoid main() { result.x = f40(uv.y); }", code);
    setenv("RASTERGATE_CACHE", scratch_path("cache"), 1);
    rg_glsl stages[RG_STAGE_COUNT] = {[RG_STAGE_FRAGMENT] = {"test.frag", code, strlen(code)}};
    rg_shader shader;
    rg_shader_place place;
    rg_error error;
    cr_assert_not(rg_shader_compile(stages, NULL, &shader, &place, &error));
    cr_expect_eq(error.code, RG_ERROR_LIMIT, "%s", error.message);
    rg_shader_free(&shader);
}

Test(lowering, survives_damaged_modules)
{
    const char *code =
        "#version 450\nin vec2 uv; uniform sampler2D tex; uniform mat2 m[3]; out vec4 result;\n"
        "struct S { int i; vec2 v; };\n"
        "bool f(inout S s[5]) { s[int(uv.x)].v = m[s[1].i] * uv; return s[2].v.x > 0.0; }\n"
        "void main() { S s[5];\n"
        "  for (int i = 0; i < 3 && f(s); i++)\n"
        "    switch (s[i].i) { case 1: continue; case 2: discard; default: s[i].i++; }\n"
        "  result = normalize(texture(tex, s[3].v)); }";
    setenv("RASTERGATE_CACHE", scratch_path("cache"), 1);
    static rg_source sources[RG_STAGE_COUNT];
    rg_source *source = &sources[RG_STAGE_FRAGMENT];
    rg_shader_place place;
    rg_error error;
    rg_bytes spirv;
    rg_glsl glsl[RG_STAGE_COUNT] = {[RG_STAGE_FRAGMENT] = {.name = "a", .text = code, .size = strlen(code)}};
    cr_assert(rg_source_translate(glsl, NULL, sources, &place, &error));
    cr_assert(rg_glsl_to_spirv(source, RG_STAGE_FRAGMENT, &spirv, &place, &error), "%s", error.message);

    uint32_t *words = (void *)spirv.data, refused = 0, count = (uint32_t)spirv.size / 4;
    uint64_t state = 1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t intact = words[i];
        words[i] = i % 2 ? next_random(&state) % words[3] : intact ^ 1U << next_random(&state) % 32;
        rg_spirv stages[RG_STAGE_COUNT] = {[RG_STAGE_FRAGMENT] = {words, spirv.size, source}};
        rg_shader shader = {0};
        refused += !rg_shader_link(stages, &shader, &place, &error);
        rg_shader_free(&shader);
        words[i] = intact;
    }
    cr_expect(refused > count / 4 && refused < count, "%u of %u were refused", refused, count);
    free(spirv.data);
    rg_source_free(source);
}
