/* A .shader_test file of piglit, taken apart into its sections. docs/piglit.md describes the format. */
#ifndef RG_PIGLIT_SCRIPT_H
#define RG_PIGLIT_SCRIPT_H

#include "raster/array.h"
#include "raster/frame.h"

enum {
    RG_PIGLIT_FILE_BYTES = 16 << 20,
    RG_PIGLIT_SHADERS = 64,
    RG_PIGLIT_COMMANDS = 1 << 16,
    RG_PIGLIT_SIDE = 4096,  /* of the window or a texture */
    RG_PIGLIT_WINDOW = 250, /* each side, by default */
};

typedef enum {
    RG_PIGLIT_BROKEN,      /* the test is malformed, or fails */
    RG_PIGLIT_UNSUPPORTED, /* it needs something that we lack */
    RG_PIGLIT_LINKS,       /* it expects a link error, and there is none */
} rg_piglit_fault_kind;

typedef struct {
    rg_piglit_fault_kind kind;
    uint32_t line;
    rg_error error; /* without the place */
} rg_piglit_fault;

/* Both return false. */
bool rg_piglit_fail(rg_piglit_fault *fault, uint32_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool rg_piglit_lack(rg_piglit_fault *fault, uint32_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* A line that holds words. Blanks, brackets, commas and semicolons separate them, and # starts a comment. */
typedef struct {
    uint32_t number;
    uint32_t first_word, word_count;
} rg_piglit_line;

typedef RG_ARRAY(rg_piglit_line) rg_piglit_lines;

typedef struct {
    rg_stage stage;
    const char *text; /* NULL for [vertex shader passthrough] */
    size_t size;
    uint32_t line; /* of the heading */
} rg_piglit_shader;

typedef struct {
    char *text;
    char *title; /* the first line, if it is a comment */
    RG_ARRAY(const char *) words;
    rg_piglit_lines requirements, vertex_data, commands;
    RG_ARRAY(rg_piglit_shader) shaders;
    uint32_t commands_line;      /* of the heading, or 1 */
    const char *foreign_heading; /* the first that names a section which we lack */
    uint32_t foreign_line;
} rg_piglit_script;

/* Free the script whatever the result. */
bool rg_piglit_split(const char *text, size_t size, rg_piglit_script *script, rg_piglit_fault *fault);
void rg_piglit_script_free(rg_piglit_script *script);

#endif
