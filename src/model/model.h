/* glTF, GLB and OBJ files as meshes and textures of a frame. */
#ifndef RG_MODEL_MODEL_H
#define RG_MODEL_MODEL_H

#include "maths/matrix.h"
#include "raster/array.h"
#include "raster/frame.h"

enum {
    RG_MAX_MODEL_DEPTH = 256,        /* nodes inside one another */
    RG_MAX_MODEL_VERTICES = 1 << 25, /* with a mesh counted once for each node that uses it */
    RG_MAX_MODEL_TRIANGLES = 1 << 25,
};

/* The only way in which a model reaches files; the functions are those of scene/sandbox/path_rule.h. */
typedef struct {
    bool (*resolve)(void *context, const char *from, const char *name, char **path, rg_error *error);
    bool (*read)(void *context, const char *path, uint8_t **bytes, size_t *size, rg_error *error);
    void *context;
} rg_model_files;

typedef enum { RG_ALPHA_OPAQUE, RG_ALPHA_MASK, RG_ALPHA_BLEND } rg_alpha_mode;

/* With RG_ALPHA_OPAQUE, every alpha of the material, its texture and its meshes is 1. */
typedef struct {
    float color[4];
    rg_texture_binding texture; /* the texture's id is 0 if there is none */
    rg_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided;
} rg_model_material;

/* Triangles of one material at one node, moved into the model's space, with fronts counter-clockwise. */
typedef struct {
    rg_mesh mesh;
    rg_mesh shader_mesh; /* see rg_model_shader_mesh */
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

typedef struct {
    RG_ARRAY(rg_model_part) parts;
    RG_ARRAY(rg_model_camera) cameras;
    double low[3], high[3]; /* the bounds of all parts */
    bool ignores_pose;      /* the file poses a mesh by a skin or by morph weights, which were not applied */
} rg_model;

/* Adds the model's meshes and textures to `frame`. Messages start with `path`. */
rg_model *rg_model_load(const char *path, const rg_model_files *files, rg_frame *frame, rg_error *error);
void rg_model_destroy(rg_model *model);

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

/* The part's mesh as a shader wants it: always with normals, flat where the file has none, and with the
   material's colour multiplied into the vertex colours. It is added to the frame at the first call. */
rg_mesh rg_model_shader_mesh(rg_model_part *part, rg_frame *frame, rg_error *error);

/* The built-in fragment stage for RG_ALPHA_MASK: it discards below the float in uniform word 0, and writes
   the rest opaque, which an alpha test cannot do. */
rg_program rg_model_add_mask_program(rg_frame *frame, bool textured, rg_error *error);

#endif
