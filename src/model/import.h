/* What the readers of both formats share. */
#ifndef RG_MODEL_IMPORT_H
#define RG_MODEL_IMPORT_H

#include "model/model.h"
#include "model/vector.h"
#include "os/file.h"

#include <jansson.h>

enum { RG_MAX_MODEL_WARNINGS = 20 };

typedef struct rg_import {
    char *path;
    rg_model_options options;
    json_t *textures; /* the id of each texture added so far, by how it was named */
    char *warnings[RG_MAX_MODEL_WARNINGS];
    size_t warning_count, warnings_taken;
    struct rg_gltf *gltf; /* kept after loading only if it has animations */
    bool names_are_uris;
    bool has_origin;
    rg_vector origin;         /* the point of the file that `recenter` moved to the origin */
    char unlit_features[256]; /* what would change only a lit picture */

    /* For the pose that is being built. */
    rg_frame *frame;
    rg_model *model;
    rg_error *error;
    uint64_t vertex_count, primitive_count, steps;
} rg_import;

/* Each takes over `file`, in which a zero byte follows the contents. */
bool rg_import_gltf(rg_import *import, rg_bytes file);
bool rg_import_obj(rg_import *import, rg_bytes file);

#define rg_import_fail(import, ...) (rg_fail((import)->error, RG_ERROR_INPUT, __VA_ARGS__), false)

/* ---- import.c ---- */

/* The same text is kept once. */
void rg_import_warn(rg_import *import, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Keeps the name of something that the lighting ignores, for rg_model_warn_of_lighting. */
void rg_import_note_unlit(rg_import *import, const char *what);
/* Counts work that the size of the file and of the result do not bound. */
bool rg_import_spend(rg_import *import, uint64_t steps);

/* ---- files.c ---- */

/* Undoes a URI's %20 and the like in place, and returns the length. */
size_t rg_percent_decode(char *text);
/* The path of a file that the file `from` refers to, for the caller to free; NULL on failure. */
char *rg_import_resolve(rg_import *import, const char *from, const char *name);
/* Refuses a Git LFS pointer in place of `wanted`. On failure `file` is empty. */
bool rg_import_read(rg_import *import, const char *path, const char *wanted, rg_bytes *file);
/* The text after any byte order mark; NULL if the file is empty, or is not UTF-8 or the like. */
const char *rg_import_text(rg_import *import, const rg_bytes *file);

/* The id is 0 unless a picture of that name was added in that way. */
rg_texture rg_import_known_texture(const rg_import *import, const char *name, bool opaque);
rg_texture rg_import_texture(rg_import *import, const char *name, const uint8_t *bytes, size_t size,
                             bool opaque);
rg_texture rg_import_texture_file(rg_import *import, const char *from, const char *name, bool opaque);

/* ---- parts.c ---- */

/* One attribute: `stride` floats for each vertex, of which the first are used. Absent without `values`. */
typedef struct {
    const float *values;
    uint32_t stride;
} rg_vertex_values;

enum { RG_PART_POSITION, RG_PART_NORMAL, RG_PART_UV, RG_PART_COLOR, RG_PART_ATTRIBUTES };

typedef struct {
    const char *name;     /* for `explain` */
    rg_topology topology; /* a list of triangles, lines or points */
    uint32_t vertex_count, index_count;
    rg_vertex_values attributes[RG_PART_ATTRIBUTES];
    const uint32_t *indices;
    bool inside_out; /* fronts are clockwise */
    bool v_from_top;
    double uv_transform[2][3]; /* rows that multiply (u, v, 1), with v from the top */
    rg_model_material material;
} rg_part_source;

/* White and opaque, with trilinear filtering, and texture coordinates left as they are. */
rg_part_source rg_plain_part_source(void);
/* Adds one part that holds a copy of `source` at each of the placements. */
bool rg_import_part(rg_import *import, const rg_part_source *source, const rg_matrix *placements,
                    size_t placement_count);

#endif
