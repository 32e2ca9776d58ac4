/* A frame's GL objects, all made before anything is timed. They last as long as the process. */
#ifndef RG_GL_PEER_OBJECTS_H
#define RG_GL_PEER_OBJECTS_H

#include "peer.h"

typedef struct {
    GLuint framebuffer, colors[RG_MAX_COLORS], depth;
    bool has_color, has_depth, has_stencil;
    bool touched;              /* by any command */
    rg_clear_desc first_clear; /* its first command, if that is one: what it sets needs no initial value */
    uint32_t next_change;      /* while snapshots are planned */
} rg_gl_target;

typedef struct {
    GLuint name;
    bool mipmapped;
    bool is_copy;      /* of a target */
    uint32_t last_use; /* a command */
} rg_gl_texture;

typedef struct {
    const rg_gl_program *program;
    GLuint vertex_array;
    GLuint blocks; /* a buffer, if the program has uniform blocks */
    GLuint textures[RG_MAX_BINDINGS], samplers[RG_MAX_BINDINGS];
} rg_gl_draw;

typedef struct {
    const rg_frame *frame;
    rg_gl_target *targets;
    rg_gl_texture *textures;
    GLuint *mesh_buffers;
    rg_gl_draw *draws; /* one for each command */
    rg_gl_program *programs;
    GLuint samplers[2][2][3][3][3][3][RG_COMPARE_NEVER + 1]; /* by the fields of rg_sampler */
    char name[128];
} rg_gl_objects;

/* Needs no context. */
bool rg_gl_supports(const rg_frame *frame, rg_error *error);

rg_gl_objects *rg_gl_objects_create(const rg_frame *frame, rg_error *error);
void rg_gl_objects_destroy(rg_gl_objects *objects);

bool rg_gl_create_vertex_array(rg_gl_objects *objects, rg_gl_draw *draw, const rg_draw_desc *desc,
                               rg_error *error);

/* Also gives snapshots their textures, once the uses of those are known. */
void rg_gl_create_targets(const rg_gl_objects *objects);
/* Binds the target, and gives it its initial values. */
void rg_gl_start_target(const rg_gl_target *target);
/* These two work on the bound target. */
void rg_gl_clear(const rg_clear_desc *desc);
void rg_gl_snapshot(const rg_gl_objects *objects, const rg_command *command);

GLenum rg_gl_format(rg_pixel_format format);
/* Of the size and kind in `desc`, and empty. */
GLuint rg_gl_create_storage(const rg_texture_desc *desc, GLenum format, bool mipmapped);
GLuint rg_gl_create_texture(const rg_texture_desc *desc, bool mipmapped);
GLuint rg_gl_create_sampler(const rg_sampler *sampler);

#endif
