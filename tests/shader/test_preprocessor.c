/* The text that glslc is given. None of these starts a tool. */
#include "shader/glsl/translation.h"
#include "support/support.h"

#include <ctype.h>

/* The text after its #version with no blanks, or "LINE: message". */
static const char *translated(const char *code)
{
    rg_glsl stages[RG_STAGE_COUNT] = {[RG_STAGE_FRAGMENT] = {"a.frag", code, strlen(code)}};
    rg_source sources[RG_STAGE_COUNT];
    rg_shader_place place = {0};
    rg_error error;
    char *result = NULL;
    if (rg_source_translate(stages, &(rg_shader_files){0}, sources, &place, &error)) {
        char *end = result = (char *)formatted("%s", strchr(sources[RG_STAGE_FRAGMENT].text, '\n'));
        for (const char *at = result; *at; at++)
            if (!isspace((unsigned char)*at))
                *end++ = *at;
        *end = '\0';
    }
    for (int stage = 0; stage < RG_STAGE_COUNT; stage++)
        rg_source_free(&sources[stage]);
    return result ? result : formatted("%u: %s", place.line, error.message);
}

static void expect_all(const char *const (*pairs)[2], size_t count)
{
    for (size_t i = 0; i < count; i++)
        cr_expect_str_eq(translated(pairs[i][0]), pairs[i][1], "%s\ngives %s", pairs[i][0],
                         translated(pairs[i][0]));
}

#define EXPECT_ALL(pairs) expect_all(pairs, sizeof(pairs) / sizeof *(pairs))

Test(preprocessor, macros_expand_as_in_c)
{
    static const char *const pairs[][2] = {
        {"#define A A + B\n#define B A\nA B", "A+AA+B"},
        {"#define F(x) (x)\nF F(F(1)) F\n(2)", "F((1))(2)"},
        {"#define F (x)\nF(1)", "(x)(1)"},
        {"#define F(a, b) b a\nF((1, 2), ) F(,3)", "(1,2)3"},
        {"#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)", "2*9*g"},
        {"#define J(a, b) a##b\n#define K(a, b) J(a, b)\n#define N 4\n#define xN y\nJ(x, N) K(vec, N) J(, z)",
         "yvec4z"},
        {"#define J(a) a##.x\nJ(v)", "v.x"},
        {"#define A 1\n#define A  1\n#undef A\n#define A 2\nA", "2"},
        {"#define F(x) x\nF(\n#ifdef F\n1\n#else\n2\n#endif\n)", "1"},
        {"#def\\\nine A /* one\ntwo */ 1 // \\\n2\nA", "1"},
        {"#define E 5\n0xE+E 1.E+1", "0xE+51.E+1"},
    };
    EXPECT_ALL(pairs);
}

Test(preprocessor, conditions_are_worked_out_in_32_bits)
{
    static const char *const truths[] = {
        "1 + 2 * 3 == 7",
        "(1 | 2 ^ 3 & 4) == 3",
        "1 << 2 + 1 == 8",
        "-7 / 2 == -3 && -7 % 2 == -1",
        "010 == 8 && 0x10u == 16",
        "2147483647 + 1 < 0",
        "~0 >> 1 == -1",
        "1 || 1 / 0",
        "!(0 && 1 % 0)",
        "1 - 1 - 1 < 0",
        "2 <= 2 && !(2 > 2) && 1 != 2",
        "!NOTHING",
        "defined A && defined(A) && !defined B",
        "A",
    };
    for (size_t i = 0; i < sizeof truths / sizeof *truths; i++) {
        const char *code =
            "#define A defined __LINE__\n#if !(%s)\nno\n#elif %s\nyes\n#elif 1 / 0\n#else\nno\n#endif";
        cr_expect_str_eq(translated(formatted(code, truths[i], truths[i])), "yes", "%s", truths[i]);
    }
    cr_expect_str_eq(translated("#if 0\n#if (\n#nonsense '\n#else\nno\n#endif\n#endif\nyes"), "yes");
}

Test(preprocessor, each_version_has_its_own_macros_and_counts_lines_in_its_own_way)
{
#define MACROS "__VERSION__, GL_ES, GL_FRAGMENT_PRECISION_HIGH, GL_core_profile"
    static const char *const pairs[][2] = {
        {MACROS, "110,GL_ES,GL_FRAGMENT_PRECISION_HIGH,GL_core_profile"},
        {"#version 100\n" MACROS, "100,1,1,GL_core_profile"},
        {"#version 130\n" MACROS, "130,GL_ES,1,GL_core_profile"},
        {"#version 150\n" MACROS, "150,GL_ES,1,1"},
        {"#version 300 es\n" MACROS, "300,1,1,GL_core_profile"},
        {"#version 100\nGL_OES_standard_derivatives, GL_ARB_shader_texture_lod",
         "1,GL_ARB_shader_texture_lod"},
        {"#version 450\n#ifdef GL_ARB_gpu_shader_fp64\nno\n#endif\nGL_ARB_gpu_shader5", "1"},
        {"#version 450\nGL_EXT_null_initializer, GL_EXT_shader_explicit_arithmetic_types_int32", "1,1"},
        {"/*\n*/ __LINE__, \\\n__LINE__, __FILE__", "2,3,0"},
        {"#version 150\n#line 10 3\n__LINE__, __FILE__", "11,3"},
        {"#version 330\n#define N 5\n#line 2 * N \"a.glsl\"\n__LINE__,\n__LINE__", "10,11"},
        {"#version 100\n#define HERE __LINE__\n#line 10\n\nHERE", "11"},
    };
    EXPECT_ALL(pairs);
}

Test(preprocessor, mistakes_are_named_at_their_real_line)
{
    static const char *const pairs[][2] = {
        {"", "1: the shader is empty"},
        {"#line 50\n#error no  way", "2: '#error' : no way"},
        {"\n#if 1\n#if 1\n#endif", "2: this #if has no #endif"},
        {"#if 1\n#else\n#elif 1", "3: this #elif follows an #else"},
        {"#endif", "1: this #endif has no #if"},
        {"#if 1 +", "1: the expression of this #if is unfinished"},
        {"#if 1.5", "1: unexpected '1.5' in #if"},
        {"#if 1 / 0", "1: this #if divides by zero"},
        {"#define A 1\n#define A 2", "2: the macro 'A' is already defined as something else"},
        {"#define F(a, a)", "1: a macro's parameters are different names with commas between them"},
        {"#define F(a)\nF(1, 2)", "2: the macro 'F' takes 1 argument, not 2"},
        {"#define F(a)\nF(1\n\n", "2: the arguments of the macro 'F' never end"},
        {"#define GL_ES", "1: 'GL_ES' is reserved, and cannot name a macro"},
        {"#defne A", "1: unknown directive #defne"},
        {"#define H #\nH include", "2: a directive's # must start a line"},
        {"float caf\xc3\xa9;", "1: '\xc3\xa9' is not ASCII, so it may stand only in a comment"},
        {"\xff\xfev", "1: the file is UTF-16; save it as UTF-8"},
        {"\nattribute vec2 a;", "2: only a vertex shader can have an 'attribute'"},
        {"#version 100\nvarying lowp int a;", "2: a 'varying' of #version 100 cannot be int"},
        {"#version 450 es", "1: #version 450 has no profile 'es'"},
        {"#extension GL_ARB_gpu_shader_fp64 : require",
         "1: unsupported GLSL feature: the extension GL_ARB_gpu_shader_fp64"},
        {"#version 120\nint switch;", "2: 'switch' is a reserved word in #version 120"},
    };
    EXPECT_ALL(pairs);
}

static const char *repeated(const char *text, size_t times)
{
    char *result = (char *)formatted("%*s", (int)(strlen(text) * times), "");
    for (char *end = result; times > 0; times--)
        end = stpcpy(end, text);
    return result;
}

Test(preprocessor, limits_stop_what_would_grow_without_bound)
{
    const char *doubling = "#define D(x) x x\n", *pasting = "#define J(a, b) a##b\n#define D(x) J(x, x)\n";
    assert_contains(translated(formatted("%s%s1%s", doubling, repeated("D(", 40), repeated(")", 40))),
                    "expands to more than the limit of 8388608 tokens");
    assert_contains(translated(formatted("%s%sa%s", pasting, repeated("D(", 40), repeated(")", 40))),
                    "the limit of");
    assert_contains(translated(formatted("#define F(x) x\n%s1%s", repeated("F(", 300), repeated(")", 300))),
                    "nest deeper than the limit of 256");
    assert_contains(translated(formatted("#if %s", repeated("(", 100000))),
                    "nest deeper than the limit of 256");
    cr_expect_str_eq(translated(formatted("%s1\n%s", repeated("#if 1\n", RG_MAX_GLSL_NESTING),
                                          repeated("#endif\n", RG_MAX_GLSL_NESTING))),
                     "1");
    assert_contains(translated(repeated("#if 1\n", RG_MAX_GLSL_NESTING + 1)), "257: #if nests deeper");
    assert_contains(translated(repeated(" ", RG_MAX_GLSL_BYTES + 1)),
                    "longer than the limit of 4194304 bytes");
}
