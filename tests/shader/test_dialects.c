/* What each version of GLSL has and lacks, and how shaders link. */
#include "shader/shading.h"

#include <stdlib.h>
#include <string.h>

static rg_shader shader;
static rg_shader_place place;

/* Gives "" or "LINE: message". A "|" in a stage's code divides its objects. */
static const char *link_with(const rg_opengl_state *opengl, const char *vertex, const char *fragment)
{
    enum { MOST = 3 };
    const char *codes[RG_STAGE_COUNT] = {vertex, fragment};
    rg_glsl objects[MOST][RG_STAGE_COUNT] = {0};
    for (int stage = 0; stage < RG_STAGE_COUNT; stage++) {
        const char *code = codes[stage];
        for (int i = 0; code && i < MOST; i++) {
            const char *bar = strchr(code, '|');
            objects[i][stage] = (rg_glsl){"test", code, strcspn(code, "|"),
                                          .next = bar ? &objects[i + 1][stage] : NULL, .opengl = opengl};
            code = bar ? bar + 1 : NULL;
        }
    }
    setenv("RASTERGATE_CACHE", scratch_path("cache"), 1);
    rg_shader_free(&shader);
    rg_error error;
    return rg_shader_compile(objects[0], &(rg_shader_files){0}, &shader, &place, &error)
               ? ""
               : formatted("%u: %s", place.line, error.message);
}

static void expect_outcome(const char *outcome, const char *expected, const char *code)
{
    cr_expect(*expected ? strstr(outcome, expected) != NULL : !*outcome, "%s\ngives: %s", code, outcome);
}

static void expect_fragments(const char *const (*pairs)[2], size_t count)
{
    for (size_t i = 0; i < count; i++)
        expect_outcome(link_with(NULL, NULL, pairs[i][0]), pairs[i][1], pairs[i][0]);
}

Test(dialects, later_words_are_free_and_keep_the_users_spelling)
{
    cr_assert_str_empty(link_with(
        NULL, NULL,
        "struct uint { float flat, buffer; }; uniform uint sample; uniform sampler2D texture; uniform float "
        "rg__x;\n"
        "mat2 inverse(mat2 m) { return m; } float transpose(float x) { return x; } int tanh(float x) { "
        "return 1; }\n"
        "void main() { float round = sample.flat * rg__x, step = step(round, 1.0), lowp = sample.buffer;\n"
        "  if (step > 1.0) { discard; }\n"
        "  gl_FragColor = texture2D(texture, inverse(mat2(1.0))[tanh(lowp)]) * transpose(step(step, round)); "
        "}"));
    static const char *const names[] = {"rg__x", "sample.buffer", "sample.flat", "texture"};
    cr_assert_eq(shader.uniform_count, 4);
    for (uint32_t i = 0; i < 4; i++)
        cr_expect_str_eq(shader.uniforms[i].name, names[i]);

    const rg_program_desc *program = &shader.programs[RG_STAGE_FRAGMENT];
    uint32_t seen = 0;
    for (const rg_instruction *each = program->instructions;
         each < program->instructions + program->instruction_count; each++) {
        seen += strcmp(each->label, "round") == 0 && each->line == 3;
        seen += each->op == RG_OP_SAMPLE && each->line == 5;
    }
    cr_expect_eq(seen, 2);
}

Test(dialects, a_version_lacks_what_came_later_or_was_removed)
{
    static const char *const pairs[][2] = {
        {"void main() {\ngl_FragColor = vec4(round(1.0)); }",
         "2: 'round' : no matching overloaded function found (#version 110 has no 'round', which came with "
         "130)"},
        {"#version 120\nvoid main() { uint n; }", "#version 120 has no 'uint'"},
        {"#version 100\nvoid main() { gl_FragColor.x = dFdx(1.0); }",
         "300 es and with GL_OES_standard_derivatives"},
        {"#version 100\nvoid main() { gl_FragColor = gl_Color; }", "2: 'gl_Color' : undeclared"},
        {"#version 100\nvoid main() { gl_FragDepthEXT = 0.5; }", "2: 'gl_FragDepthEXT' : undeclared"},
        {"#version 330\nvoid main() { gl_FragColor = gl_TexCoord[0]; }", "2: 'gl_TexCoord' : undeclared"},
        {"#version 450\nvoid main() { gl_FragColor = vec4(1); }", "2: 'gl_FragColor' : undeclared"},
        {"#version 300 es\nuniform sampler2D s;\nvoid main() { texture2D(s, vec2(0)); }",
         "3: 'texture2D' : no matching"},
        {"uniform samplerCube s;\n\nvoid main() { texture2D(s, vec3(0)); }", "3: 'texture2D' : no matching"},
        {"void main() {\ngl_Color = vec4(1.0); }", "2: 'assign' :  l-value required \"gl_Color\""},
        {"void main() { gl_FragColor = gl_FragData[0] = vec4(1.0); }",
         "gl_FragColor or gl_FragData, but not both"},
    };
    expect_fragments(pairs, sizeof pairs / sizeof *pairs);
}

Test(dialects, what_drivers_and_earlier_releases_take_is_taken)
{
    static const char *const pairs[][2] = {
        {"#extension GL_OES_standard_derivatives : enable\nprecision mediump float;\n"
         "void main() { lowp float x = 1; gl_FragColor = vec4(fwidth(x), noise3(x)); }",
         ""},
        {"#version 100\n#extension GL_EXT_shader_texture_lod : require\n#extension GL_EXT_frag_depth : "
         "require\n"
         "#extension GL_EXT_draw_buffers : require\nuniform samplerCube s;\n"
         "void main() { gl_FragData[1] = textureCubeLodEXT(s, vec3(1), 0.0); gl_FragDepthEXT = "
         "gl_DepthRange.far; }",
         ""},
        {"#version 130\nlayout(location = 0) out vec4 c; float inverse(float x) { return 1.0 / x; }\n"
         "void main() { c = inverse(mat4(inverse(2.0)))[floatBitsToInt(c.x)]; }",
         ""},
        {"#version 300 es\nprecision highp float; out vec4 c; const mat2 m = inverse(mat2(2)), n = m * m;\n"
         "layout(shared) uniform B { float shared; };\n"
         "void main() { const float x = n[0].x + gl_DepthRange.near; c.x = x * shared + float(bitCount(3)); "
         "}",
         ""},
        {"#version 150\n#extension GL_ARB_gpu_shader5 : require\nvoid main() { precise float x = fma(1.0, "
         "2.0, 3.0); }",
         ""},
        {"#version 450 compatibility\nvarying vec2 uv; flat in vec4 gl_Color; uniform sampler2D s;\n"
         "float f(gl_FogParameters fog) { return fog.end; }\n"
         "void main() { gl_FragColor = gl_Color * texture2D(s, uv) * f(gl_Fog) * gl_MaxLights; }",
         ""},
    };
    expect_fragments(pairs, sizeof pairs / sizeof *pairs);
}

Test(dialects, the_words_of_extensions_are_free_names)
{
    static const char *const pairs[][2] = {
        {"#version 300 es\nprecision highp float; float average; uint pack32(vec4 v) { return 1u; }\n"
         "out vec4 c; void main() { c.x = average * float(pack32(c)); }",
         ""},
        {"float nonprivate; void main() { gl_FragColor.x = nonprivate; }", ""},
        {"#version 330\n#extension GL_ARB_gpu_shader5 : enable\n#extension GL_ARB_gpu_shader5 : disable\n"
         "float sample; void main() { gl_FragColor.x = sample; }",
         ""},
    };
    expect_fragments(pairs, sizeof pairs / sizeof *pairs);
}

Test(dialects, in_110_a_struct_may_be_defined_inside_another)
{
    cr_assert_str_empty(
        link_with(NULL, NULL,
                  "uniform struct A { struct B { struct { float x; } c; } b, d; struct { float y; } e; } a;\n"
                  "void main() { struct L { struct M { B b; } m; } l = L(M(a.d)); gl_FragColor.x = l.m.b.c.x "
                  "+ a.e.y; }"));
    static const char *const names[] = {"a.b.c.x", "a.d.c.x", "a.e.y"};
    cr_assert_eq(shader.uniform_count, 3);
    for (uint32_t i = 0; i < 3; i++)
        cr_expect_str_eq(shader.uniforms[i].name, names[i]);
    static const char *const pairs[][2] = {
        {"struct A {\nstruct B {\nflaot x; } b; };", "3: "},
        {"struct A { struct B { float x;", "syntax error"},
        {"#version 120\nstruct A { struct B { float x; } b; };", "2: '' : cannot nest"},
    };
    expect_fragments(pairs, sizeof pairs / sizeof *pairs);
}

Test(dialects, errors_are_about_the_users_text)
{
    static const char *const pairs[][2] = {
        {"varying bool b;", "1: 'varying' : cannot be bool"},
        {"attribute vec2 a = vec2(1);", "1: 'attribute' :"},
        {"#version 330\nout bool b;", "2: 'out' : cannot be bool"},
        {"\nvoid main() {\ngl_ClipVertex = gl_Vertex;", "2: this { has no }"},
    };
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        expect_outcome(link_with(NULL, pairs[i][0], NULL), pairs[i][1], pairs[i][0]);
}

#define PLACES "void main() { gl_Position = vec4(1); "

Test(dialects, a_name_decides_where_locations_do_not)
{
    const char *reader =
        "#version 330\nlayout(location = 1) in vec2 a; out vec4 c; void main() { c.xy = a; }";
    static const char *const writers[][2] = {
        {"out vec2 a;", ""},
        {"layout(location = 0) out vec2 a; layout(location = 1) out float b;", ""},
        {"layout(location = 0) out B { float x; vec2 y; };", ""},
        {"out vec2 x, y;", "2: the vertex shader has no output named 'a'"},
        {"layout(location = 1) out vec3 b;", "2: 'a' has different types"},
    };
    for (size_t i = 0; i < sizeof writers / sizeof *writers; i++)
        expect_outcome(link_with(NULL, formatted("#version 330\n%s" PLACES "}", writers[i][0]), reader),
                       writers[i][1], writers[i][0]);
}

Test(dialects, objects_share_their_globals_and_keep_their_macros)
{
    cr_assert_str_empty(
        link_with(NULL, NULL,
                  "#define N 1\nuniform float u[], v; struct S { int i; }; float f();\n"
                  "void main() { S s = S(N); gl_FragColor = vec4(u[1] * float(s.i), v, f(), 1); }|"
                  "#version 120\n#define N 3\nuniform float v = 0.5, u[N]; struct S { float x; };\n"
                  "float f() { return S(u[2]).x; }"));
    cr_assert_eq(shader.uniform_count, 2);
    cr_expect_eq(shader.uniforms[0].count, 3);
    cr_expect(shader.uniforms[1].has_initialiser);
}

Test(dialects, a_function_that_fails_to_link_is_blamed_at_its_line_and_by_its_types)
{
#define MISSING "Linking fragment stage: No function definition (body) found: "
#define RECURSION "Linking fragment stage: Recursion detected: "
    static const char *const pairs[][2] = {
        {"\nfloat sample(void);\nvoid main() { sample(); }", "2: " MISSING "sample()"},
        {"void f(vec2 p);\nvoid f(const in vec3 p, out bool b);\nvoid f(vec2 p) {}\n"
         "void main() { bool b; f(vec3(0), b); }",
         "2: " MISSING "f(vec3, bool)"},
        {"#version 130\nstruct buffer { float a; vec2 b; }; uniform sampler2D t;\n"
         "void f(buffer, mat3x2, mat2, ivec3, uint, float[3], sampler2D);\n"
         "void main() { buffer s; float a[3]; f(s, mat3x2(1), mat2(1), ivec3(1), 1u, a, t); }",
         "3: " MISSING "f(buffer, mat3x2, mat2, ivec3, uint, float, sampler2D)"},
        {"float hash(vec2 p);\nfloat hash(float x) { return x; }\nfloat hash(vec2 p) { return hash(p); }\n"
         "void main() { hash(vec2(1)); }",
         "3: " RECURSION "hash(vec2) calling hash(vec2)"},
        {"#version 120\nvoid f(vec2 p);\nvoid f(mat2x2 m);\nvoid f(vec2 p) {}\nvoid main() { f(mat2(1)); }",
         "3: " MISSING "f(mat2)"},
        {"void a();\nvoid b(int i) { a(); }\nvoid a() { b(1); }\nvoid main() { a(); }",
         "3: " RECURSION "a() calling b(int)"},
        {"void f();\nvoid g();\nvoid main() { f(); g(); }", "1: " MISSING "f()"},
        {"void f();\nvoid g();\nvoid main() { f(); g(); }", "2: " MISSING "g()"},
    };
    expect_fragments(pairs, sizeof pairs / sizeof *pairs);
}

Test(dialects, opengl_has_more_rules_of_linking_than_scenes)
{
    static const rg_opengl_state opengl;
    static const struct {
        const char *vertex, *fragment, *message;
        bool binds_scenes;
    } faults[] = {
        {"uniform int a; " PLACES "}|uniform float a;", "void main() {}", "'a' has another type", true},
        {"float a[]; " PLACES "a[2] = 1.0; }|float a[2];", "void main() {}", "gives 'a' only 2 elements",
         true},
        {"float a = 1.0; " PLACES "}|float a = 2.0;", "void main() {}", "another initialiser", true},
        {"void f(); " PLACES "f(); }", "void main() {}", "No function definition", true},
        {"varying float a; " PLACES "}", "varying float a; void main() { gl_FragDepth = a; }", "never writes",
         false},
        {"varying vec2 a; " PLACES "}", "varying float a; void main() {}", "different types", false},
        {"#version 130\nflat out float a; " PLACES "}", "#version 130\nin float a; void main() {}",
         "'a' is flat in the vertex shader and smooth", false},
        {"#version 120\nvarying float a; invariant a; " PLACES "}",
         "#version 120\nvarying float a; void main() {}", "invariant in only one stage", false},
        {"#version 100\n" PLACES "}", "void main() {}", "links only with its own version", false},
        {"#version 300 es\nuniform int a; " PLACES "}", "#version 300 es\nuniform int a; void main() {}",
         "highp in the vertex shader and mediump", false},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        expect_outcome(link_with(&opengl, faults[i].vertex, faults[i].fragment), faults[i].message,
                       faults[i].vertex);
        cr_expect_eq(place.kind, RG_SHADER_LINK_ERROR, "%s", faults[i].vertex);
        expect_outcome(link_with(NULL, faults[i].vertex, faults[i].fragment),
                       faults[i].binds_scenes ? faults[i].message : "", faults[i].vertex);
    }
}

/* Each pair is an expression of constants, and the same with a variable. Were the first computed as the
   second, stored pictures would change. Only what every host folds alike is pinned. */
Test(dialects, constants_fold_in_doubles_and_a_variable_keeps_our_arithmetic)
{
    static const char *const expressions[] = {
        "16777216.0 + 1.0 - 16777216.0",
        "(f = 16777216.0) + 1.0 - 16777216.0",
        "float(0.1 + 0.2 == 0.3)",
        "float((f = 0.1) + 0.2 == 0.3)",
        "round(2.5)",
        "round(f = 2.5)",
        "float(uint(f = -1.0))",
        "mod(f = 1.0, 0.2)",
    };
    static const float expected[] = {1, 0, 0, 1, 3, 2, 0, 0};
    static const sample none[SAMPLES];
    const uint32_t *results = shade_expressions(expressions, 8, none);
    for (size_t i = 0; i < 8; i++)
        cr_expect_eq(rg_float_of(results[i * SAMPLES]), expected[i], "%s", expressions[i]);
}
