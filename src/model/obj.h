/* What the files that read Wavefront OBJ and MTL share. */
#ifndef RG_MODEL_OBJ_H
#define RG_MODEL_OBJ_H

#include "model/import.h"

/* ---- obj_text.c ---- */

typedef struct {
    const char *text;
    size_t length;
} rg_span;

/* Goes through the statements of a text. Start with `at` on its first byte and `line` at 1. */
typedef struct {
    const char *at;
    uint32_t line;
    rg_span keyword;
} rg_obj_cursor;

/* Moves to the arguments of the next statement. False at the end of the text. */
bool rg_obj_next_statement(rg_obj_cursor *cursor);
/* Letter case is ignored. */
bool rg_span_is(rg_span span, const char *word);
/* The next argument, up to a comment and across continued lines. Empty if there is none. */
rg_span rg_obj_word(rg_obj_cursor *cursor);
/* The rest of the line without blanks around it, for a name, which may hold anything. */
rg_span rg_obj_rest(const rg_obj_cursor *cursor);
/* `name` without a comment that a blank sets off from it. */
rg_span rg_obj_without_comment(rg_span name);

typedef struct {
    float rounded; /* as the first release read it, which is not always the nearest float */
    double precise;
} rg_obj_number;

/* What follows the number is ignored. The spellings of NaN and infinity all give NaN. */
bool rg_obj_parse_number(rg_span word, rg_obj_number *number);
/* Reads the remaining arguments, and keeps up to `most`. Fails if it has no number where one of the first
   `least` should be; later words that are no numbers end the list. */
bool rg_obj_numbers(rg_import *import, rg_obj_cursor *cursor, size_t least, size_t most,
                    rg_obj_number *numbers, size_t *count);

/* ---- mtl.c ---- */

typedef struct {
    const char *file; /* the path of the MTL file */
    float color[3], opacity;
    bool has_dissolve, hidden_by_tr;
    rg_span color_map, opacity_map; /* with their options */
} rg_mtl_material;

typedef struct {
    char *path;
    rg_bytes contents;
} rg_mtl_file;

/* Start from zero. */
typedef struct {
    RG_ARRAY(rg_mtl_file) files;
    RG_ARRAY(rg_mtl_material) materials;
    json_t *paths;                /* of the files, as keys */
    json_t *names, *folded_names; /* the place of each material, by its name and by that in lower case */
} rg_mtl_library;

/* Reads the files that one mtllib statement names. */
bool rg_mtl_read(rg_import *import, rg_span names, rg_mtl_library *library);
/* NULL if there is none. */
const rg_mtl_material *rg_mtl_find(const rg_mtl_library *library, rg_span name);
/* `name` has no text for faces that come before any usemtl. */
bool rg_mtl_apply(rg_import *import, const rg_mtl_library *library, rg_span name, rg_part_source *source);
void rg_mtl_free(rg_mtl_library *library);

/* ---- obj.c and obj_parts.c ---- */

typedef struct {
    rg_vector precise; /* for `recenter` */
    float position[3], color[3];
} rg_obj_vertex;

typedef struct {
    float values[3];
} rg_obj_triple;

/* Numbers from 1; 0 for none. */
typedef struct {
    uint32_t vertex, uv, normal;
} rg_obj_corner;

/* A face, a chain of lines or a set of points. */
typedef struct {
    rg_topology topology;
    uint32_t first_corner, corner_count, line;
} rg_obj_element;

/* Elements in a row with one material. Runs are drawn object by object. */
typedef struct {
    uint32_t object, first_element, element_count;
    rg_span name, material;
} rg_obj_run;

typedef struct {
    rg_import *import;
    rg_mtl_library library;
    RG_ARRAY(rg_obj_vertex) vertices;
    RG_ARRAY(rg_obj_triple) uvs, normals;
    RG_ARRAY(rg_obj_corner) corners;
    RG_ARRAY(rg_obj_element) elements;
    RG_ARRAY(rg_obj_run) runs;
    bool has_colors, has_faces;
} rg_obj;

static inline bool rg_obj_is_finite(const rg_obj_vertex *vertex)
{
    return isfinite(vertex->position[0]) && isfinite(vertex->position[1]) && isfinite(vertex->position[2]);
}

/* And points. */
bool rg_obj_draws_lines(const rg_obj *obj);
bool rg_obj_add_parts(rg_obj *obj);

/* ---- polygon.c and quad.c ---- */

void rg_split_quad(const float *positions, uint32_t indices[6]);
/* Writes up to `count` - 2 triangles of corner numbers, and how many indices that makes. There are fewer only
   for a polygon that crosses itself. */
bool rg_triangulate(rg_import *import, const float *positions, uint32_t count, uint32_t *indices,
                    uint32_t *index_count);

#endif
