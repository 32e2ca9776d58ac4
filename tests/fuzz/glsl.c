/* libFuzzer entry for the GLSL tokens. Form feeds divide the input into shader objects, which go to the two
   stages in turn. Every #include finds the last of them. */
#include "shader/source.h"

#include "os/text.h"
#include "shader/toy.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_OBJECTS = 6 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool resolve(void *context, const char *from, const char *name, char **path, rg_error *error)
{
    (void)context;
    (void)from;
    if (!*name)
        return rg_fail(error, RG_ERROR_INPUT, "no name");
    *path = strdup(name);
    return *path || rg_fail_memory(error);
}

static bool read_last(void *context, const char *path, uint8_t **bytes, size_t *size, rg_error *error)
{
    (void)path;
    const rg_glsl *last = context;
    *size = last->size;
    *bytes = malloc(last->size + 1);
    if (!*bytes)
        return rg_fail_memory(error);
    memcpy(*bytes, last->text, last->size);
    return true;
}

/* Every line has an origin, and glslc's own preprocessor is left nothing to do. */
static void check_text(const rg_source *source)
{
    size_t lines = 0;
    for (const char *line = source->text; *line; line += strcspn(line, "\n") + 1, lines++) {
        bool is_directive = rg_starts_with(line, lines ? "#extension " : "#version ");
        if (line[strcspn(line + is_directive, "#\\\"\n") + is_directive] != '\n')
            abort();
    }
    if (lines != source->lines.count || strstr(source->text, "//") || strstr(source->text, "/*"))
        abort();
}

static void translate(const rg_glsl stages[RG_STAGE_COUNT], rg_glsl *included)
{
    rg_source sources[RG_STAGE_COUNT];
    rg_shader_place place = {0};
    rg_error error = {0};
    bool ok = rg_source_translate(stages, &(rg_shader_files){resolve, read_last, included}, sources, &place,
                                  &error);
    if (!ok && (error.code == RG_OK || !place.file[0]))
        abort();
    for (int stage = 0; stage < RG_STAGE_COUNT; stage++) {
        if (ok && stages[stage].name)
            check_text(&sources[stage]);
        rg_source_free(&sources[stage]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const rg_opengl_state opengl;
    static const rg_toy toy = {.is_upright = true, .height = 8};
    rg_glsl objects[MOST_OBJECTS] = {0};
    const char *at = (const char *)data, *end = at + size;
    size_t count = 0;
    for (bool has_more = true; has_more && count < MOST_OBJECTS; count++) {
        const char *feed = memchr(at, '\f', (size_t)(end - at));
        objects[count] = (rg_glsl){"fuzz", at, (size_t)((feed ? feed : end) - at), .opengl = &opengl};
        if (count >= RG_STAGE_COUNT)
            objects[count - RG_STAGE_COUNT].next = &objects[count];
        has_more = feed;
        at = feed ? feed + 1 : end;
    }
    translate(objects, &objects[count - 1]);
    if (count == 1) {
        rg_glsl alone[RG_STAGE_COUNT] = {
            [RG_STAGE_FRAGMENT] = {"fuzz", objects->text, size, .toy = size % 2 ? &toy : NULL}};
        translate(alone, objects);
    }
    return 0;
}
