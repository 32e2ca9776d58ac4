/* The GL peer: replays frames through OpenGL 4.5, to time llvmpipe and to check our pictures against it.

   It draws with the top row first in memory, which GL calls upside down. Scissors, snapshots, gl_FragCoord,
   dFdy and the fill rule then need no translation; only clip-space y and the winding are flipped.
   What GL cannot draw is RG_ERROR_UNAVAILABLE. */
#ifndef RG_GL_PEER_H
#define RG_GL_PEER_H

#include "player/playback.h"
#include "raster/array.h"

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

extern const rg_backend rg_gl_backend;

/* Makes a context current for the rest of the process. */
bool rg_gl_start(uint32_t threads, rg_error *error);
/* `bytes` may be NULL. */
GLuint rg_gl_create_buffer(const void *bytes, size_t size);

/* All that a draw's GLSL depends on. */
typedef struct {
    rg_program vertex, fragment;
    uint32_t alpha_test;
    bool plain_target; /* of one RGBA8 colour, which takes a shader's only output from any location */
    bool textured, vertex_color, tinted, flat_color, affine, biased;
} rg_gl_recipe;

/* What a fragment shader gives to one colour. */
typedef struct {
    char expression[RG_NAME_SIZE + 16]; /* empty if nothing */
    uint32_t components;
} rg_gl_output;

/* Asks GL what a scene's fragment shader writes. False when memory ran out. */
bool rg_gl_find_outputs(const rg_frame *frame, const rg_gl_recipe *recipe,
                        rg_gl_output outputs[RG_MAX_COLORS]);

/* Free the result. NULL when memory ran out. Without `outputs`, a fragment shader keeps its own. */
char *rg_gl_source(const rg_frame *frame, const rg_gl_recipe *recipe, rg_stage stage,
                   const rg_gl_output *outputs);
bool rg_gl_needs_fixed_function(const rg_frame *frame, const rg_draw_desc *draw);
/* The instance name that the scene's GLSL gives to a uniform block, whose name may end in an index. */
bool rg_gl_find_block_instance(const rg_frame *frame, const rg_gl_recipe *recipe, const char *block,
                               rg_name *instance);

typedef struct {
    char *name;
    GLint location; /* -1 in a block */
    char type;      /* the first letter of float, int, uint or bool */
    uint32_t rows, columns, count, word;
} rg_gl_uniform;

/* Where a uniform lies in the buffer of its program's blocks, in bytes. */
typedef struct {
    size_t uniform;
    size_t offset, per_element, per_column, per_row;
} rg_gl_member;

typedef struct {
    GLintptr offset;
    GLsizeiptr size;
} rg_gl_block;

typedef struct rg_gl_program {
    rg_gl_recipe recipe;
    GLuint name;
    GLint transform, tint, alpha_reference, depth_bias; /* our own uniforms, or -1 */
    uint32_t clip_distances;
    uint32_t written_colors; /* a bit each */
    bool sets_point_size;
    RG_ARRAY(rg_gl_uniform) uniforms;
    RG_ARRAY(rg_gl_member) members;
    RG_ARRAY(rg_gl_block) blocks;
    size_t block_bytes;
    struct rg_gl_program *next;
} rg_gl_program;

/* Finds the draw's program in `*programs`, or builds and adds it. */
const rg_gl_program *rg_gl_program_for(rg_gl_program **programs, const rg_frame *frame,
                                       const rg_command *command, rg_error *error);
void rg_gl_programs_destroy(rg_gl_program *programs);
void rg_gl_program_use(const rg_gl_program *program, const rg_draw_desc *draw, rg_size target);

/* Once the program's uniforms are known. */
bool rg_gl_place_blocks(rg_gl_program *program, const rg_frame *frame, rg_error *error);
/* A buffer, or 0 when memory is short. */
GLuint rg_gl_fill_blocks(const rg_gl_program *program, const rg_draw_desc *draw);
void rg_gl_bind_blocks(const rg_gl_program *program, GLuint buffer);

/* All fixed-function state. */
void rg_gl_set_state(const rg_draw_desc *draw, rg_topology topology, const rg_gl_program *program,
                     rg_size target);
rg_rect rg_gl_viewport(const rg_draw_desc *draw, rg_size target);
bool rg_gl_uses_stencil(const rg_draw_desc *draw);
GLenum rg_gl_comparison(rg_compare compare);

#endif
