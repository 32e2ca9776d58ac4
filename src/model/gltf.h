/* What the files that read glTF share. */
#ifndef RG_MODEL_GLTF_H
#define RG_MODEL_GLTF_H

#include "model/import.h"

/* What an animation can drive. */
enum { RG_GLTF_TRANSLATION, RG_GLTF_ROTATION, RG_GLTF_SCALE, RG_GLTF_WEIGHTS, RG_GLTF_PATHS };

/* What rg_import_spend is told of making one matrix, and of reading one primitive's description. */
enum { RG_GLTF_MATRIX_STEPS = 64, RG_GLTF_PRIMITIVE_STEPS = 1024 };

typedef struct rg_gltf_node {
    const json_t *json;
    struct rg_gltf_node *parent;
    bool in_scene;

    /* For the pose that is being built. */
    double *animated[RG_GLTF_PATHS]; /* NULL where the file's own value holds */
    size_t weight_count;
    bool placed;
    rg_matrix placement;
} rg_gltf_node;

/* An accessor is decoded when it is first read in either way, and kept. */
typedef struct {
    float *floats;
    uint32_t *indices;
    uint32_t count, components;
    const uint8_t *draco; /* the compressed data that it came from, if any */
} rg_gltf_decoded;

typedef struct rg_gltf {
    rg_import *import;
    rg_bytes file;
    json_t *document, *roots;
    const uint8_t *binary; /* the GLB's own buffer, within `file` */
    size_t binary_size;
    rg_bytes *buffers; /* empty until they are needed */
    rg_gltf_decoded *accessors;
    rg_gltf_node *nodes;
    size_t buffer_count, accessor_count, node_count;
    uint64_t decoded_numbers;
    size_t most_elements; /* that the data of one accessor has held */
    bool drops_unused_vertices;
} rg_gltf;

void rg_gltf_destroy(rg_gltf *gltf);

/* ---- gltf_values.c ---- */

/* Element `index` of the document's array `kind`; NULL if `index` is absent or out of range. */
json_t *rg_gltf_item(const json_t *document, const char *kind, const json_t *index);
/* The element of `kind` that `key` refers to, or NULL if the key is absent. `number` may be NULL. */
bool rg_gltf_follow(rg_gltf *gltf, const json_t *object, const char *key, const char *kind,
                    const json_t **item, size_t *number);
double rg_gltf_number(const json_t *object, const char *key, double absent);
/* 0 if absent. */
bool rg_gltf_size(rg_gltf *gltf, const json_t *object, const char *key, size_t *size);
/* Leaves `values` alone if the key is absent. */
bool rg_gltf_numbers(rg_import *import, const json_t *object, const char *key, size_t count, double *values);
/* "" if absent. */
const char *rg_gltf_text(const json_t *object, const char *key);
/* Fails if `key` is there, but is not JSON_OBJECT or JSON_ARRAY as `type` says. */
bool rg_gltf_expect(rg_gltf *gltf, const json_t *object, const char *key, json_type type);
const json_t *rg_gltf_extension(const json_t *object, const char *name);

/* ---- gltf_extensions.c ---- */

bool rg_gltf_check_extensions(rg_gltf *gltf);

/* ---- gltf_buffers.c ---- */

typedef struct {
    const uint8_t *bytes;
    size_t size, stride; /* a stride of 0 means no gaps */
} rg_gltf_view;

bool rg_is_data_uri(const char *uri);
/* Free `data` whatever the result. */
bool rg_decode_data_uri(const char *uri, rg_bytes *data, rg_error *error);
/* The "bufferView" of `owner`, from the owner's "byteOffset" on. */
bool rg_gltf_read_view(rg_gltf *gltf, const json_t *owner, rg_gltf_view *view);

/* ---- gltf_accessors.c ---- */

enum {
    RG_GLTF_BYTE = 5120,
    RG_GLTF_UNSIGNED_BYTE,
    RG_GLTF_SHORT,
    RG_GLTF_UNSIGNED_SHORT,
    RG_GLTF_UNSIGNED_INT = 5125,
    RG_GLTF_FLOAT,
};

typedef struct {
    const float *values; /* NULL if the key is absent */
    uint32_t count, components;
} rg_gltf_floats;

/* Whether the integers of the accessor that `key` names stand for fractions. */
bool rg_gltf_is_normalized(const json_t *accessor, const char *key);
/* An accessor without data may be as long as the longest with data. */
void rg_gltf_note_elements(rg_gltf *gltf, size_t count);
/* Counts numbers against the limit, and gives zeroed room for them. NULL on failure. */
void *rg_gltf_room_for_numbers(rg_gltf *gltf, uint64_t count);
/* The accessor that `key` of `object` refers to, whose elements need at least `components` numbers. */
bool rg_gltf_read_floats(rg_gltf *gltf, const json_t *object, const char *key, uint32_t components,
                         rg_gltf_floats *floats);
/* It must also have one element for each of `count` of `what`. */
bool rg_gltf_read_exactly(rg_gltf *gltf, const json_t *object, const char *key, uint32_t components,
                          uint32_t count, const char *what, rg_gltf_floats *floats);
/* NULL if the primitive has none. */
bool rg_gltf_read_indices(rg_gltf *gltf, const json_t *primitive, const uint32_t **indices, uint32_t *count);

/* ---- draco.c ---- */

/* Decodes the accessors that KHR_draco_mesh_compression holds for the primitive, if it has any. */
bool rg_draco_decode(rg_gltf *gltf, const json_t *primitive);

/* ---- gltf_nodes.c ---- */

typedef struct {
    const char *key;       /* in a node, and as a channel's path */
    const char *attribute; /* of instances */
    uint32_t count;
} rg_gltf_property;

extern const rg_gltf_property rg_gltf_properties[RG_GLTF_WEIGHTS];

/* A mesh at one node. */
typedef struct {
    const rg_gltf_node *node;
    const json_t *mesh;
    size_t mesh_number;
    const rg_matrix *placements;
    size_t placement_count;
    rg_matrix *joints; /* from the mesh's space to the model's; NULL without a skin */
    size_t joint_count;
    bool at_rest; /* the joints leave the mesh where its node puts it */
} rg_gltf_use;

/* Finds the scene and each node's parent, and refuses what is not a tree. */
bool rg_gltf_link_nodes(rg_gltf *gltf);
/* NULL on failure. */
rg_gltf_node *rg_gltf_find_node(rg_gltf *gltf, const json_t *index);
bool rg_gltf_place_node(rg_gltf *gltf, rg_gltf_node *node);
/* Points `use` at one placement for each instance. Free `*placements`. */
bool rg_gltf_place_instances(rg_gltf *gltf, const json_t *attributes, rg_gltf_use *use,
                             rg_matrix **placements);

/* ---- gltf_scene.c ---- */

/* Adds the parts and cameras of the present pose. */
bool rg_gltf_add_scene(rg_gltf *gltf);

/* ---- gltf_animation.c ---- */

void rg_gltf_forget_pose(rg_gltf *gltf);
bool rg_gltf_animate(rg_gltf *gltf, uint32_t animation, double time);

/* ---- gltf_primitive.c, gltf_deform.c, gltf_material.c and camera.c ---- */

/* The vertices that a part takes from its accessors. */
typedef struct {
    uint32_t total;         /* in each accessor */
    const uint32_t *chosen; /* for each of the part's, its place there; NULL if it takes all */
} rg_gltf_vertices;

static inline size_t rg_gltf_vertex(const rg_gltf_vertices *vertices, size_t i)
{
    return vertices->chosen ? vertices->chosen[i] : i;
}

bool rg_gltf_add_primitive(rg_gltf *gltf, const rg_gltf_use *use, const json_t *json);

/* Sets `joints`, which the caller frees. */
bool rg_gltf_read_skin(rg_gltf *gltf, rg_gltf_use *use);
bool rg_gltf_is_morphed(const rg_gltf_use *use, const json_t *primitive);
bool rg_gltf_is_skinned(const rg_gltf_use *use, const json_t *primitive);
/* These change `values`, which are the part's own copy of each attribute of `source`. `names` are those of
   the attributes in the file. A skin leaves the vertices in the model's space. */
bool rg_gltf_morph(rg_gltf *gltf, const rg_gltf_use *use, const json_t *primitive,
                   const rg_gltf_vertices *vertices, const char *const *names, const rg_part_source *source,
                   float *const *values);
bool rg_gltf_skin(rg_gltf *gltf, const rg_gltf_use *use, const json_t *primitive,
                  const rg_gltf_vertices *vertices, rg_part_source *source, float *const *values);

/* Whether the material has a texture. Without one, the set is 0. */
bool rg_gltf_uv_set(const json_t *material, double *set);
bool rg_gltf_read_material(rg_gltf *gltf, const json_t *material, rg_part_source *source);

bool rg_gltf_add_camera(rg_import *import, const json_t *camera, const char *node_name,
                        const rg_matrix *placement);

#endif
