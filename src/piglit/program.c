/* The test's shaders, linked once for each state that its draws meet. */
#include "piglit/recorder.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Before GLSL 1.30, and from then on. */
static const char *const passthroughs[] = {
    "attribute vec4 piglit_vertex; void main() { gl_Position = piglit_vertex; }",
    "in vec4 piglit_vertex; void main() { gl_Position = piglit_vertex; }"};

/* What OpenGL does for a stage without a shader, as it is set up at first. */
static const char *const fixed_stages[RG_STAGE_COUNT] = {
    [RG_STAGE_VERTEX] = "#version 110\n"
                        "void main() {\n"
                        "  gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;\n"
                        "  gl_ClipVertex = gl_ModelViewMatrix * gl_Vertex;\n"
                        "  gl_FrontColor = gl_BackColor = gl_Color;\n"
                        "  gl_FrontSecondaryColor = gl_BackSecondaryColor = gl_SecondaryColor;\n"
                        "  gl_TexCoord[0] = gl_MultiTexCoord0; gl_TexCoord[1] = gl_MultiTexCoord1;\n"
                        "  gl_TexCoord[2] = gl_MultiTexCoord2; gl_TexCoord[3] = gl_MultiTexCoord3;\n"
                        "  gl_TexCoord[4] = gl_MultiTexCoord4; gl_TexCoord[5] = gl_MultiTexCoord5;\n"
                        "  gl_TexCoord[6] = gl_MultiTexCoord6; gl_TexCoord[7] = gl_MultiTexCoord7;\n"
                        "}\n",
    [RG_STAGE_FRAGMENT] = "#version 110\nvoid main() { gl_FragColor = gl_Color; }\n",
};

static bool refuse_include(void *context, const char *from, const char *name, char **path, rg_error *error)
{
    (void)context, (void)from, (void)name, (void)path;
    return rg_fail(error, RG_ERROR_INPUT, "a shader test cannot include files");
}

static bool compile_sections(const rg_piglit_request *request, const rg_piglit_shader *sections, size_t count,
                             rg_piglit_variant *variant, rg_shader_place *place, rg_error *error)
{
    char version[16];
    snprintf(version, sizeof version, "%u%s", request->context.glsl_version,
             request->context.is_es && request->context.glsl_version >= 300 ? " es" : "");
    const char *passthrough = passthroughs[request->context.glsl_version >= 130];
    const rg_glsl common = {.name = request->path, .version = version, .opengl = &variant->state};
    rg_glsl objects[RG_PIGLIT_SHADERS], stages[RG_STAGE_COUNT];
    const rg_glsl *first[RG_STAGE_COUNT] = {0};
    for (size_t i = count; i-- > 0;) {
        const rg_piglit_shader *section = &sections[i];
        objects[i] = common;
        objects[i].text = section->text ? section->text : passthrough;
        objects[i].size = section->text ? section->size : strlen(passthrough);
        objects[i].lines_before = section->line - !section->text;
        objects[i].next = first[section->stage];
        first[section->stage] = &objects[i];
    }
    for (int stage = 0; stage < RG_STAGE_COUNT; stage++) {
        stages[stage] = first[stage] ? *first[stage] : common;
        if (!first[stage]) {
            stages[stage].text = fixed_stages[stage];
            stages[stage].size = strlen(fixed_stages[stage]);
        }
    }
    const rg_shader_files files = {.resolve = refuse_include};
    return rg_shader_compile(stages, &files, &variant->shader, place, error);
}

static bool compile(rg_piglit_recorder *recorder, rg_piglit_variant *variant, rg_shader_place *place)
{
    const rg_piglit_script *script = recorder->request->script;
    return compile_sections(recorder->request, script->shaders.items, script->shaders.count, variant, place,
                            &recorder->fault->error);
}

/* Across two shaders a second body is an error of linking, and the compiler reports both alike. */
static bool is_compile_error(const rg_shader_place *place, const rg_error *error)
{
    return place->kind == RG_SHADER_COMPILE_ERROR || strstr(error->message, "function already has a body");
}

/* Some link errors are found before anything is compiled, and would hide a compile error. So the shader is
   completed, and compiled with the least that will do for the other stage. */
static bool compiles_alone(rg_piglit_recorder *recorder, const rg_piglit_shader *section)
{
    static const char empty[] = "void main() {}";
    char *own = rg_need(strndup(section->text, section->size));
    bool lacks_position =
        section->stage == RG_STAGE_VERTEX && !strstr(own, "gl_Position") && !strstr(own, "gl_PerVertex");
    char *text =
        rg_need_text("%s%s%s", own, lacks_position ? "void place_vertex() { gl_Position = vec4(0); }" : "",
                     strstr(own, "main") ? "" : empty);
    const rg_piglit_shader pair[] = {
        {section->stage, text, strlen(text), section->line},
        section->stage == RG_STAGE_VERTEX
            ? (rg_piglit_shader){RG_STAGE_FRAGMENT, empty, strlen(empty), section->line}
            : (rg_piglit_shader){RG_STAGE_VERTEX, NULL, 0, section->line}};
    rg_piglit_variant variant = {.state = recorder->state.opengl};
    rg_shader_place place;
    rg_piglit_fault *fault = recorder->fault;
    bool compiles = compile_sections(recorder->request, pair, 2, &variant, &place, &fault->error) ||
                    (fault->error.code == RG_ERROR_INPUT && !is_compile_error(&place, &fault->error));
    fault->line = place.line ? place.line : section->line;
    rg_shader_free(&variant.shader);
    free(text);
    free(own);
    return compiles;
}

static rg_piglit_variant *add_variant(rg_piglit_recorder *recorder, const rg_opengl_state *state)
{
    rg_piglit_variant *variant = rg_need(calloc(1, sizeof *variant));
    variant->state = *state;
    rg_need_push(&recorder->variants, variant);
    return variant;
}

/* GLSL lets a constant expression call these, but glslc does not work them out. Returns the first that the
   shader at the fault's line calls, if that fault is a missing constant. */
static const char *find_unfolded_call(const rg_piglit_script *script, const rg_piglit_fault *fault)
{
    static const char *const functions[] = {"bitCount",
                                            "bitfieldExtract",
                                            "bitfieldInsert",
                                            "bitfieldReverse",
                                            "findLSB",
                                            "findMSB",
                                            "fma",
                                            "ldexp",
                                            "sinh",
                                            "cosh",
                                            "tanh",
                                            "asinh",
                                            "acosh",
                                            "atanh",
                                            "determinant",
                                            "inverse",
                                            "transpose",
                                            "matrixCompMult",
                                            "floatBitsToInt",
                                            "floatBitsToUint",
                                            "intBitsToFloat",
                                            "uintBitsToFloat",
                                            "packHalf2x16",
                                            "packSnorm2x16",
                                            "packSnorm4x8",
                                            "packUnorm2x16",
                                            "packUnorm4x8",
                                            "unpackHalf2x16",
                                            "unpackSnorm2x16",
                                            "unpackSnorm4x8",
                                            "unpackUnorm2x16",
                                            "unpackUnorm4x8"};
    if (!strstr(fault->error.message, "must be a constant"))
        return NULL;
    const rg_piglit_shader *section = script->shaders.items + script->shaders.count - 1;
    while (section > script->shaders.items && section->line > fault->line)
        section--;
    for (size_t at = 0, length; at < section->size; at += length + !length) {
        for (length = 0; isalnum((uint8_t)section->text[at + length]) || section->text[at + length] == '_';)
            length++;
        const char *word = section->text + at;
        for (size_t i = 0; length && i < sizeof functions / sizeof *functions; i++)
            if (strlen(functions[i]) == length && rg_starts_with(word, functions[i]) &&
                word[length + strspn(word + length, " \t")] == '(')
                return functions[i];
    }
    return NULL;
}

bool rg_piglit_link(rg_piglit_recorder *recorder, uint32_t link_error_line)
{
    rg_piglit_fault *fault = recorder->fault;
    rg_shader_place place;
    const rg_piglit_script *script = recorder->request->script;
    for (size_t i = 0; i < script->shaders.count; i++)
        recorder->has_stage[script->shaders.items[i].stage] = true;
    rg_piglit_reset_state(recorder);
    if (compile(recorder, add_variant(recorder, &recorder->state.opengl), &place)) {
        if (!link_error_line)
            return true;
        rg_piglit_fail(fault, link_error_line, "the test expects a link error, but the shaders link");
        fault->kind = RG_PIGLIT_LINKS;
        return false;
    }
    fault->line = place.line ? place.line : script->shaders.items[0].line;
    if (fault->error.code != RG_ERROR_INPUT)
        return false;
    const char *unfolded = find_unfolded_call(script, fault);
    if (unfolded)
        return rg_piglit_lack(fault, fault->line, "it needs a constant here, and glslc makes none of %s()",
                              unfolded);
    if (place.kind == RG_SHADER_UNSUPPORTED)
        fault->kind = RG_PIGLIT_UNSUPPORTED;
    if (place.kind != RG_SHADER_LINK_ERROR || !link_error_line)
        return false;
    recorder->checks->link_error.text =
        rg_need_text("%s:%u: %s", recorder->request->path, fault->line, fault->error.message);
    recorder->checks->link_error.line = fault->line;
    for (size_t i = 0; i < script->shaders.count; i++)
        if (script->shaders.items[i].text && !compiles_alone(recorder, &script->shaders.items[i]))
            return false;
    return true;
}

static rg_piglit_variant *find_variant(rg_piglit_recorder *recorder, const rg_opengl_state *state)
{
    for (size_t i = 0; i < recorder->variants.count; i++)
        if (memcmp((const void *)&recorder->variants.items[i]->state, (const void *)state, sizeof *state) ==
            0)
            return recorder->variants.items[i];
    if (!rg_within_limit(recorder->variants.count + 1, RG_PIGLIT_VARIANTS,
                         "combinations of clip planes, shading and texture parameters",
                         rg_piglit_error(recorder)))
        return NULL;
    rg_shader_place place;
    rg_piglit_variant *variant = add_variant(recorder, state);
    return compile(recorder, variant, &place) ? variant : NULL;
}

bool rg_piglit_use_program(rg_piglit_recorder *recorder, const rg_opengl_state *state, rg_draw_desc *draw)
{
    rg_piglit_variant *variant = find_variant(recorder, state);
    if (!variant)
        return false;
    rg_frame *frame = recorder->state.frame;
    for (int stage = 0; variant->frame != frame && stage < RG_STAGE_COUNT; stage++) {
        rg_program_desc program = variant->shader.programs[stage];
        program.source = program.interface = NULL; /* another renderer could not tell its conventions */
        variant->programs[stage] = rg_frame_add_program(frame, &program, rg_piglit_error(recorder));
        if (!variant->programs[stage].id)
            return false;
    }
    variant->frame = frame;
    draw->vertex_program = variant->programs[RG_STAGE_VERTEX];
    draw->fragment_program = variant->programs[RG_STAGE_FRAGMENT];
    return true;
}

void rg_piglit_free_variants(rg_piglit_recorder *recorder)
{
    for (size_t i = 0; i < recorder->variants.count; i++) {
        rg_shader_free(&recorder->variants.items[i]->shader);
        free(recorder->variants.items[i]);
    }
    free(recorder->variants.items);
}
