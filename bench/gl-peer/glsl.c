/* The GLSL of a draw: the least that the built-in stages need, or the scene's own, wrapped. */
#include "peer.h"

#include "shader/source.h"

#include <ctype.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *source_of(const rg_frame *frame, rg_program program)
{
    return frame->programs[program.id - 1].source;
}

/* Copies the pattern's first group. */
static bool find(const char *source, const char *pattern, rg_name *group)
{
    regex_t regex;
    regmatch_t spans[2];
    if (regcomp(&regex, pattern, REG_EXTENDED) != 0)
        return false;
    bool found = regexec(&regex, source, 2, spans, 0) == 0;
    regfree(&regex);
    if (found)
        snprintf(group->text, sizeof group->text, "%.*s", (int)(spans[1].rm_eo - spans[1].rm_so),
                 source + spans[1].rm_so);
    return found;
}

/* The type that `source` gives to an "in" or "out" variable, if it has one of that name. */
static bool find_varying(const char *source, const char *direction, const char *name, rg_name *type)
{
    char pattern[160];
    snprintf(pattern, sizeof pattern, "\\b%s\\s[a-z ]*\\b(float|vec[234])\\s[^;(){}]*\\b%s\\b[^;(){}]*;",
             direction, name);
    return find(source, pattern, type);
}

bool rg_gl_find_block_instance(const rg_frame *frame, const rg_gl_recipe *recipe, const char *block,
                               rg_name *instance)
{
    char pattern[160];
    snprintf(pattern, sizeof pattern, "\\buniform\\s+%.*s\\b[^{;]*\\{[^}]*\\}\\s*(\\w+)",
             (int)strcspn(block, "["), block);
    return (recipe->fragment.id && find(source_of(frame, recipe->fragment), pattern, instance)) ||
           (recipe->vertex.id && find(source_of(frame, recipe->vertex), pattern, instance));
}

/* Our core profile would have to choose the side of a colour, and meet a built-in stage under other names. */
bool rg_gl_needs_fixed_function(const rg_frame *frame, const rg_draw_desc *draw)
{
    rg_name name;
    const char *vertex = draw->vertex_program.id ? source_of(frame, draw->vertex_program) : NULL;
    const char *fragment = draw->fragment_program.id ? source_of(frame, draw->fragment_program) : NULL;
    if (!fragment)
        return vertex && find(vertex, RG_HIDDEN "gl_(FrontColor|TexCoord)", &name);
    return find(fragment, RG_HIDDEN "gl_(Color|SecondaryColor)", &name) ||
           (!vertex &&
            (strstr(fragment, RG_HIDDEN "gl_TexCoord") || find_varying(fragment, "in", "fragColor", &name) ||
             find_varying(fragment, "in", "fragTexCoord", &name)));
}

static size_t token_length(const char *text)
{
    if (strncmp(text, "//", 2) == 0 || *text == '#')
        return strcspn(text, "\n");
    if (strncmp(text, "/*", 2) == 0) {
        const char *end = strstr(text + 2, "*/");
        return end ? (size_t)(end - text) + 2 : strlen(text);
    }
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    return length ? length : 1;
}

static bool is_word(const char *token, size_t length, const char *word)
{
    return length == strlen(word) && strncmp(token, word, length) == 0;
}

/* GL knows neither glslc's include extension nor its #line with a file name, and does not link ES stages
   with others. */
static void write_directive(FILE *out, const char *line, size_t length)
{
    if (memmem(line, length, "version", 7) && memmem(line, length, " es", 3))
        fputs("#version 450", out);
    else if (!memmem(line, length, "GL_GOOGLE_", 10) && !memchr(line, '"', length))
        fwrite(line, 1, length, out);
}

/* Whether the declaration that runs on from `token` is that of an output which is not built in. */
static bool declares_color(const char *token)
{
    bool is_output = false;
    for (int depth = 0; *token && *token != ';' && *token != '{'; token += token_length(token)) {
        depth += (*token == '(') - (*token == ')');
        is_output |= depth == 0 && is_word(token, token_length(token), "out");
        if (strncmp(token, "gl_", 3) == 0)
            return false;
    }
    return is_output;
}

/* How much of the text from `token` on makes a variable a colour output. */
static size_t output_qualifier_length(const char *token, size_t length)
{
    bool is_layout = is_word(token, length, "layout");
    if (!(is_layout || is_word(token, length, "out")) || !declares_color(token))
        return 0;
    const char *end = is_layout ? strchr(token, ')') : NULL;
    return end ? (size_t)(end + 1 - token) : length;
}

/* Copies the scene's GLSL with `main` renamed. If asked, its inputs become affine, and its colour outputs
   plain variables. */
static void write_scene_source(FILE *out, const char *source, bool affine, bool hide_outputs)
{
    int depth = 0;
    bool qualified = false;
    for (const char *token = source; *token;) {
        size_t length = token_length(token);
        depth += (*token == '(' || *token == '{') - (*token == ')' || *token == '}');
        qualified = *token != ';' &&
                    (qualified || is_word(token, length, "flat") || is_word(token, length, "noperspective"));
        if (affine && depth == 0 && !qualified && is_word(token, length, "in"))
            fputs("noperspective ", out);
        if (is_word(token, length, "main"))
            fputs("rg_", out);
        size_t hidden = hide_outputs && depth == 0 ? output_qualifier_length(token, length) : 0;
        bool dropped = hidden || (affine && is_word(token, length, "smooth"));
        if (*token == '#')
            write_directive(out, token, length);
        else if (!dropped)
            fwrite(token, 1, length, out);
        token += hidden ? hidden : length;
    }
}

/* Hands one attribute to the fragment stage in the type that it asks for. */
static void write_hand_over(FILE *out, const char *name, const char *type, const char *factor)
{
    fprintf(out, "in vec4 rg_%s;\nout %s %s;\nvoid rg_hand_%s() { %s = %s(rg_%s%s); }\n", name, type, name,
            name, name, type, name, factor);
}

static void write_builtin_vertex(FILE *out, const rg_frame *frame, const rg_gl_recipe *recipe)
{
    struct {
        const char *name, *factor;
        rg_name type;
        bool wanted;
    } varyings[] = {
        {"uv", "", {"vec2"}, recipe->textured},
        {"color", recipe->tinted ? " * rg_tint" : "", {"vec4"}, recipe->vertex_color},
    };
    enum { COUNT = sizeof varyings / sizeof *varyings };
    fputs("#version 450\nin vec4 rg_position;\nuniform mat4 rg_transform;\nuniform vec4 rg_tint;\n", out);
    for (int i = 0; i < COUNT; i++) {
        if (recipe->fragment.id)
            varyings[i].wanted =
                find_varying(source_of(frame, recipe->fragment), "in", varyings[i].name, &varyings[i].type);
        if (varyings[i].wanted)
            write_hand_over(out, varyings[i].name, varyings[i].type.text, varyings[i].factor);
    }
    fputs("void rg_main() {\n  gl_Position = rg_transform * rg_position;\n", out);
    for (int i = 0; i < COUNT; i++)
        if (varyings[i].wanted)
            fprintf(out, "  rg_hand_%s();\n", varyings[i].name);
    fputs("}\n", out);
}

/* GL leaves the unit of a constant depth bias to the driver, so that part is added here. */
static void write_vertex(FILE *out, const rg_frame *frame, const rg_gl_recipe *recipe)
{
    if (recipe->vertex.id)
        write_scene_source(out, source_of(frame, recipe->vertex), false, false);
    else
        write_builtin_vertex(out, frame, recipe);
    fprintf(out, "\nuniform float rg_depth_bias;\nvoid main() {\n  rg_main();\n%s%s}\n",
            recipe->vertex.id ? "  gl_Position.y = -gl_Position.y;\n" : "",
            recipe->biased ? "  gl_Position.z += rg_depth_bias * gl_Position.w;\n" : "");
}

static void write_builtin_fragment(FILE *out, const rg_frame *frame, const rg_gl_recipe *recipe)
{
    rg_name color_type = {"vec4"};
    rg_name uv_type = {"vec2"};
    bool has_color = recipe->vertex_color;
    bool has_uv = recipe->textured;
    if (recipe->vertex.id) {
        has_color = find_varying(source_of(frame, recipe->vertex), "out", "color", &color_type);
        has_uv = find_varying(source_of(frame, recipe->vertex), "out", "uv", &uv_type);
    }
    const char *interpolation = recipe->affine ? "noperspective " : "";
    fputs("#version 450\nuniform vec4 rg_tint;\nuniform sampler2D rg_texture;\nvec4 result;\n", out);
    if (has_uv)
        fprintf(out, "%sin %s uv;\n", interpolation, uv_type.text);
    if (has_color)
        fprintf(out, "%sin %s color;\n", recipe->flat_color ? "flat " : interpolation, color_type.text);

    const char *color = recipe->tinted && !recipe->vertex.id ? "rg_tint" : "vec4(1.0)";
    if (has_color)
        color = strcmp(color_type.text, "vec3") == 0 ? "vec4(color, 1.0)" : "vec4(color)";
    fprintf(out, "void rg_main() { result = %s", color);
    if (recipe->textured)
        fprintf(out, " * texture(rg_texture, vec2(%s))", has_uv ? "uv" : "0.0");
    fputs("; }\n", out);
}

static void write_alpha_test(FILE *out, rg_compare test)
{
    static const char *const operators[] = {
        [RG_COMPARE_LESS] = "<",    [RG_COMPARE_LESS_EQUAL] = "<=",    [RG_COMPARE_EQUAL] = "==",
        [RG_COMPARE_GREATER] = ">", [RG_COMPARE_GREATER_EQUAL] = ">=", [RG_COMPARE_NOT_EQUAL] = "!=",
    };
    if (test == RG_COMPARE_NEVER)
        fputs("  discard;\n", out);
    else if (test != RG_COMPARE_OFF && test != RG_COMPARE_ALWAYS)
        fprintf(out,
                "  if (!(roundEven(clamp(rg_result0.a, 0.0, 1.0) * 255.0) %s rg_alpha_reference)) discard;\n",
                operators[test]);
}

/* The channels that an output lacks, which GL leaves undefined, are 0, 0, 1. */
static void write_fragment(FILE *out, const rg_frame *frame, const rg_gl_recipe *recipe,
                           const rg_gl_output *outputs)
{
    static const char *const rests[] = {", 0.0, 0.0, 1.0", ", 0.0, 1.0", ", 1.0", ""};
    if (recipe->fragment.id)
        write_scene_source(out, source_of(frame, recipe->fragment), recipe->affine, outputs != NULL);
    else
        write_builtin_fragment(out, frame, recipe);
    for (uint32_t i = 0; outputs && i < RG_MAX_COLORS; i++)
        if (outputs[i].components || i == 0)
            fprintf(out, "\nlayout(location = %u) out vec4 rg_result%u;", i, i);
    fputs("\nuniform float rg_alpha_reference;\nvoid main() {\n  rg_main();\n", out);
    for (uint32_t i = 0; outputs && i < RG_MAX_COLORS; i++)
        if (outputs[i].components)
            fprintf(out, "  rg_result%u = vec4(%s%s);\n", i, outputs[i].expression,
                    rests[(outputs[i].components - 1) % 4]);
    if (outputs)
        write_alpha_test(out, recipe->alpha_test);
    fputs("}\n", out);
}

char *rg_gl_source(const rg_frame *frame, const rg_gl_recipe *recipe, rg_stage stage,
                   const rg_gl_output *outputs)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return NULL;
    if (stage == RG_STAGE_VERTEX)
        write_vertex(out, frame, recipe);
    else
        write_fragment(out, frame, recipe, outputs);
    if (fclose(out) == 0)
        return text;
    free(text);
    return NULL;
}
