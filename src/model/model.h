/* glTF, GLB and OBJ files as meshes and textures of a frame. */
#ifndef RG_MODEL_MODEL_H
#define RG_MODEL_MODEL_H

#include "maths/matrix.h"
#include "raster/array.h"
#include "raster/frame.h"
#include "shader/shader.h"

enum {
    RG_MAX_MODEL_DEPTH = 256, /* nodes inside one another */
    RG_MAX_FACE_CORNERS = 1 << 17,
    RG_MAX_EMPTY_ELEMENTS = 1 << 20, /* of an accessor without data, unless one with data has more */
    /* Vertices, and primitives, with a mesh counted once for each node or instance that uses it. */
    RG_MAX_MODEL_SIZE = 1 << 25,
    RG_MODEL_NUMBERS_PER_SIZE = 16, /* times that: numbers decoded from accessors */
    RG_MODEL_STEPS_PER_SIZE = 128,  /* times that: work on polygons, or on one pose */
};

/* The only way in which a model reaches files; the functions are those of scene/sandbox/path_rule.h. */
typedef struct {
    bool (*resolve)(void *context, const char *from, const char *name, char **path, rg_error *error);
    bool (*read)(void *context, const char *path, uint8_t **bytes, size_t *size, rg_error *error);
    void *context;
} rg_model_files;

typedef enum { RG_LINES_USUAL, RG_LINES_DRAWN, RG_LINES_LEFT_OUT } rg_model_lines;

typedef struct {
    rg_model_files files;
    rg_model_lines lines; /* and points; usually they are left out only beside the faces of an OBJ file */
    bool recenter;        /* moves the first vertex to the origin, before positions become floats */
    uint32_t size_limit;  /* 0 for RG_MAX_MODEL_SIZE */
} rg_model_options;

typedef enum { RG_ALPHA_OPAQUE, RG_ALPHA_MASK, RG_ALPHA_BLEND } rg_alpha_mode;

/* With RG_ALPHA_OPAQUE, every alpha of the material, its texture and its meshes is 1. */
typedef struct {
    float color[4];
    rg_texture_binding texture; /* the texture's id is 0 if there is none */
    rg_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided;
    /* Only lighting reads these. */
    bool unlit;
    bool linear; /* the colours of the material and the vertices are amounts of light, not sRGB */
    float emission[3];
} rg_model_material;

/* Triangles, lines or points of one material at one node, moved into the model's space. Fronts are
   counter-clockwise. */
typedef struct {
    rg_mesh mesh;
    rg_mesh shader_meshes[2]; /* see rg_model_shader_mesh */
    rg_model_material material;
    double center[3]; /* of its bounds */
} rg_model_part;

typedef struct {
    char *node_name, *name; /* either may be empty */
    rg_matrix view;
    bool orthographic;
    double fov_y, aspect; /* an aspect of 0 is the picture's */
    double half_width, half_height;
    double near, far;
} rg_model_camera;

/* A file in one pose. */
typedef struct {
    RG_ARRAY(rg_model_part) parts;
    RG_ARRAY(rg_model_camera) cameras;
    double low[3], high[3]; /* the bounds of all parts */
    struct rg_import *import;
    bool posed;         /* then `import` belongs to the model that was loaded */
    uint32_t animation; /* that posed it, or RG_USUAL_ANIMATIONS */
    double end;         /* of that animation, in seconds */
} rg_model;

/* Adds the model's meshes and textures to `frame`, with no animation applied. Messages start with `path`. */
rg_model *rg_model_load(const char *path, const rg_model_options *options, rg_frame *frame, rg_error *error);
void rg_model_destroy(rg_model *model);
/* Gives each warning once, and then NULL. The text lasts as long as the model that was loaded. */
const char *rg_model_next_warning(rg_model *model);

uint32_t rg_model_animation_count(const rg_model *model);
const char *rg_model_animation_name(const rg_model *model, uint32_t animation);
/* The time of its last key, in seconds. */
bool rg_model_animation_end(const rg_model *model, uint32_t animation, double *end, rg_error *error);

/* The first animation, and each later one that moves none of the nodes that those before it move. */
#define RG_USUAL_ANIMATIONS UINT32_MAX

/* Adds the meshes again, as they are at `time` seconds. The model must have animations, and the one that was
   loaded must outlive any use of the result. */
rg_model *rg_model_pose(const rg_model *model, uint32_t animation, double time, rg_frame *frame,
                        rg_error *error);

/* From the model's space to clip space, for a camera at the upper right front that just sees all of it, and
   all that its animation passes through. */
bool rg_model_fit(const rg_model *model, const rg_frame *frame, double picture_aspect, rg_matrix *transform,
                  rg_error *error);

/* Warns, once, of what the file says about light that our lighting ignores. */
void rg_model_warn_of_lighting(const rg_model *model);

/* By the name of its node, or else by its own. NULL if there is none. */
const rg_model_camera *rg_model_find_camera(const rg_model *model, const char *name);
/* From the model's space to clip space. */
rg_matrix rg_model_camera_transform(const rg_model_camera *camera, double picture_aspect);

typedef struct {
    uint32_t part;
    bool blended;
    double distance;
} rg_model_turn;

/* Fills in one turn for each part: solid ones in the file's order, then blended ones from far to near. */
void rg_model_order(const rg_model *model, const rg_matrix *transform, rg_model_turn *turns);

/* The part's mesh as a shader wants it: always with normals (where the file has none, flat for triangles and
   otherwise zero), and with the
   material's colour multiplied into the vertex colours. It is added to the frame at the first call. For
   `lighting`, normals that the file gives as zero become flat too. */
rg_mesh rg_model_shader_mesh(rg_model_part *part, bool lighting, rg_frame *frame, rg_error *error);

/* The GLSL of a lit model, and its `to_view` for a transform to clip space, column after column. */
void rg_model_lit_shader(rg_glsl stages[RG_STAGE_COUNT]);
void rg_model_view_axes(const rg_matrix *transform, double to_view[9]);

/* The built-in fragment stage for RG_ALPHA_MASK: it discards below the float in uniform word 0, and writes
   the rest opaque, which an alpha test cannot do. */
rg_program rg_model_add_mask_program(rg_frame *frame, bool textured, rg_error *error);

#endif
