/* The text that glslc sees: one piece for each stage, preprocessed, and in a version that it takes. The files
   in glsl/ make it. */
#ifndef RG_SHADER_SOURCE_H
#define RG_SHADER_SOURCE_H

#include "raster/array.h"
#include "shader/shader.h"

enum { RG_MAX_GLSL_BYTES = 1 << 22, RG_MAX_INCLUDES = 1024, RG_MAX_INCLUDE_DEPTH = 32 };
enum { RG_MAX_SIGNATURE = 256 }; /* a longer one is cut short */

/* Comes before each of the user's names that glslc would refuse or take for its own. */
#define RG_HIDDEN "rg__"

typedef struct {
    const char *file;
    uint32_t line;
    bool is_supplied;    /* it stands in for a built-in, which the user's line is the first to use */
    const char *storage; /* the user's word for this line's "in" or "out", or NULL */
} rg_source_line;

typedef RG_ARRAY(const char *) rg_source_names;

/* A prototype or a definition. glslc names no line for a function that fails to link. */
typedef struct {
    const char *signature; /* as in "f(vec3, float)", with no qualifiers or sizes */
    bool has_body;
    rg_source_line origin;
} rg_source_function;

typedef struct {
    const char *name; /* NULL if the stage is absent */
    char *text;
    size_t size, capacity;
    RG_ARRAY(rg_source_line) lines;
    RG_ARRAY(rg_source_function) functions;
    rg_source_names located;  /* the varyings and blocks to which the user gave a location */
    RG_ARRAY(char *) strings; /* what those point to */
    rg_source_names bound;    /* the uniforms to which the user gave a binding */
    bool replaces_frag_coord; /* with a variable of that name, in other axes */
    const char *hint;         /* about a word of a later version, should glslc refuse its line; or NULL */
    rg_source_line hint_line;
    bool has_back_colors; /* it uses gl_BackColor or gl_BackSecondaryColor */
} rg_source;

/* Call rg_source_free on both whatever the result. */
bool rg_source_translate(const rg_glsl stages[RG_STAGE_COUNT], const rg_shader_files *files,
                         rg_source sources[RG_STAGE_COUNT], rg_shader_place *place, rg_error *error);
void rg_source_free(rg_source *source);

/* Where a line of `text`, counted from 1, comes from. Any number gives some line. */
const rg_source_line *rg_source_line_at(const rg_source *source, uint32_t line);
void rg_source_blame(const rg_source_line *line, rg_shader_place *place);

/* The user's spelling of a name in `text`, and of all those in a message. */
const char *rg_source_user_name(const char *name);
void rg_source_restore_names(char *message);

#endif
