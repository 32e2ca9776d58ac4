/* What the files of this folder share while a model loads. */
#ifndef RG_MODEL_IMPORT_H
#define RG_MODEL_IMPORT_H

#include "model/model.h"
#include "os/file.h"

#include <assimp/material.h>
#include <assimp/scene.h>
#include <jansson.h>

typedef struct rg_import rg_import;

/* A format's chance to change a file that the model refers to, before Assimp sees it. */
typedef bool rg_file_editor(rg_import *import, const char *path, rg_bytes *file);

struct rg_import {
    const char *path;
    const rg_model_files *files;
    rg_frame *frame;
    rg_model *model;
    rg_error *error;
    bool names_are_uris;
    const struct aiScene *scene;
    json_t *textures;  /* the id of each texture added so far, by how it was named */
    json_t *materials; /* by name: the MTL "file" that defines each, and the text of "map_Kd" and "map_d" */
    uint64_t vertex_count, triangle_count;
};

/* Each takes the whole file, without a byte order mark and with a zero byte after its end. */
bool rg_import_gltf(rg_import *import, const uint8_t *bytes, size_t size);
bool rg_import_obj(rg_import *import, const uint8_t *bytes, size_t size);

/* ---- assimp.c ---- */

/* Sets import->scene. `format` is the extension that picks Assimp's importer; `editor` may be NULL. */
bool rg_assimp_read(rg_import *import, const char *format, const uint8_t *bytes, size_t size,
                    rg_file_editor *editor);
void rg_assimp_release(const struct aiScene *scene);
/* These take one of Assimp's AI_MATKEY_* triples. Text is NULL if absent, and other values stay as they are.
 */
const char *rg_assimp_text(const struct aiMaterial *material, const char *key, unsigned type, unsigned index);
void rg_assimp_value(const struct aiMaterial *material, const char *key, unsigned type, unsigned index,
                     void *value, size_t size);

/* ---- files.c ---- */

/* The path of a file that the file `from` refers to, for the caller to free; NULL on failure. */
char *rg_import_resolve(rg_import *import, const char *from, const char *name);
bool rg_import_read(rg_import *import, const char *path, rg_bytes *file);
/* `name` is as Assimp gives it: a file, counted from `from`, or an embedded picture. */
rg_texture rg_import_texture(rg_import *import, const char *from, const char *name, bool opaque);

/* ---- obj_text.c ---- */

/* Free `tidy`, which starts empty, whatever the result. */
bool rg_obj_tidy(const char *text, rg_bytes *tidy, rg_error *error);
/* An rg_file_editor that also fills in import->materials. */
bool rg_mtl_tidy(rg_import *import, const char *path, rg_bytes *file);

/* ---- parts.c ---- */

typedef struct {
    const struct aiMesh *mesh;
    const rg_matrix *placement;
    rg_model_material material;
    uint32_t uv_set;
    double uv_transform[2][3]; /* rows that multiply (u, v, 1) */
    bool colors_have_alpha;
} rg_part_source;

/* White and opaque, with trilinear filtering, and texture coordinates left as they are. */
rg_part_source rg_part_source_of(const struct aiMesh *mesh, const rg_matrix *placement);
bool rg_import_part(rg_import *import, const rg_part_source *source);

/* ---- gltf_values.c ---- */

/* Element `index` of the document's array `kind`; NULL if `index` is absent or out of range. */
json_t *rg_gltf_item(const json_t *document, const char *kind, const json_t *index);
double rg_gltf_number(const json_t *object, const char *key, double absent);
/* Leaves `values` alone if the key is absent. */
bool rg_gltf_numbers(rg_import *import, const json_t *object, const char *key, size_t count, double *values);
/* "" if absent. */
const char *rg_gltf_text(const json_t *object, const char *key);

/* ---- camera.c and gltf_primitive.c ---- */

bool rg_gltf_add_camera(rg_import *import, const json_t *camera, const char *node_name,
                        const rg_matrix *placement);
bool rg_gltf_add_primitive(rg_import *import, const json_t *document, const json_t *primitive,
                           const struct aiMesh *mesh, const rg_matrix *placement);

#endif
