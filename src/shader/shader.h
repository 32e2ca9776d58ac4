/* GLSL to lane programs: source.c translates the text, tools.c turns it into SPIR-V, and link.c lowers that.
 */
#ifndef RG_SHADER_SHADER_H
#define RG_SHADER_SHADER_H

#include "raster/program.h"
#include "shader/opengl.h"

#include <stddef.h>

enum { RG_STAGE_COUNT = 2 };

/* One stage's GLSL, or one of the shader objects that are linked into it. */
typedef struct rg_glsl {
    const char *name; /* the file that it comes from; NULL if the stage is absent */
    const char *text;
    size_t size;
    /* For code inside another file: that file's text, and the line to blame where the code is not in it. */
    const char *host;
    size_t host_size;
    uint32_t host_line;
    const struct rg_glsl *next;    /* a further object of the stage */
    const char *version;           /* for text without #version, such as "300 es"; NULL is "110" */
    const rg_opengl_state *opengl; /* NULL for our own conventions and link rules; alike in all objects */
    uint32_t lines_before;         /* for code without a host: in the file that `name` names */
    const struct rg_toy *toy;      /* of a fragment shader that fills a picture, or NULL */
    const struct rg_glsl *common;  /* text that goes before such a shader, or NULL */
    const struct rg_glsl *sequel;  /* text that goes on where this ends, or NULL */
} rg_glsl;

/* How #include reaches files. The caller frees what both functions give. */
typedef struct {
    bool (*resolve)(void *context, const char *from, const char *name, char **path, rg_error *error);
    bool (*read)(void *context, const char *path, uint8_t **bytes, size_t *size, rg_error *error);
    void *context;
} rg_shader_files;

typedef enum { RG_SHADER_COMPILE_ERROR, RG_SHADER_LINK_ERROR, RG_SHADER_UNSUPPORTED } rg_shader_fault;

/* Where a failure lies; `file` is empty if it belongs to no line. */
typedef struct {
    char file[1024];
    uint32_t line;
    rg_shader_fault kind; /* of an RG_ERROR_INPUT */
} rg_shader_place;

typedef enum {
    RG_SCALAR_FLOAT,
    RG_SCALAR_INT,
    RG_SCALAR_UINT,
    RG_SCALAR_BOOL,
    RG_SCALAR_SAMPLER,
} rg_scalar;

/* Structs are taken apart as GL does: "lights[1].power". So are arrays of samplers. */
typedef struct {
    char *name;
    rg_scalar scalar;
    uint32_t rows, columns, count;
    uint32_t word;    /* the first of rows x columns x count, column after column */
    uint32_t binding; /* of a sampler that is read */
    uint32_t unit;    /* of a sampler: what layout(binding) gives it, or 0 */
    rg_sampler_type sampler_type;
    bool is_array, in_block;
    bool is_read, has_initialiser;
} rg_uniform;

typedef struct {
    rg_program_desc programs[RG_STAGE_COUNT]; /* by rg_stage; an absent stage has no instructions */
    /* A fragment program with one output ends with a packed colour, which suits a target of one rgba8 colour
       and keeps its frames at version 1. For other targets it runs on, to this many instructions. */
    uint32_t length_with_floats;
    rg_uniform *uniforms; /* of both stages, sorted by name */
    uint32_t uniform_count;
    uint32_t *words; /* what a draw's uniform words start as: initialisers and constant tables */
    uint32_t word_count;
    uint32_t binding_count;
    bool flat_color;                             /* for the built-in fragment stage */
    uint32_t input_locations[RG_MAX_ATTRIBUTES]; /* of the vertex program's inputs */

    rg_builder *builders[RG_STAGE_COUNT];
    char *sources[RG_STAGE_COUNT], *interface;
} rg_shader;

/* The programs' names point to the stages'. Call rg_shader_free whatever the result. */
bool rg_shader_compile(const rg_glsl stages[RG_STAGE_COUNT], const rg_shader_files *files, rg_shader *shader,
                       rg_shader_place *place, rg_error *error);
void rg_shader_free(rg_shader *shader);

/* Whether #extension can enable it: "GL_ARB_texture_gather". */
bool rg_shader_has_extension(const char *name);

/* The first uniform whose name does not sort before `name`, or the end of the list. */
const rg_uniform *rg_shader_seek_uniform(const rg_shader *shader, const char *name);

#endif
