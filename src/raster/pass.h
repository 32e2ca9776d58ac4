/* What the geometry stage hands to the tiles. */
#ifndef RG_RASTER_PASS_H
#define RG_RASTER_PASS_H

#include "raster/edges.h"
#include "raster/inspect.h"
#include "raster/kernel.h"
#include "raster/texture.h"

enum { RG_TILE = 64, RG_TILE_PIXELS = RG_TILE * RG_TILE };

/* The built-in stages read a draw's transform and colour as these uniform words. */
enum { RG_BUILTIN_TRANSFORM = 0, RG_BUILTIN_COLOR = 16, RG_BUILTIN_UNIFORMS = 20 };

typedef struct {
    const rg_kernel *kernel;
    const uint32_t *uniforms;
} rg_job_stage;

/* A command, ready to run. All but the first two fields are for draws. */
typedef struct {
    const rg_command *command;
    uint32_t index;
    const rg_mesh_desc *mesh;
    rg_job_stage vertex, fragment;
    rg_box scissor;     /* within the target */
    bool needs_quads;   /* derivatives need whole 2x2 quads */
    bool tests_early;   /* the depth test can come before shading */
    uint32_t constants; /* where the fragment kernel's slot values lie in the pass's words */
    uint32_t builtin_uniforms[RG_BUILTIN_UNIFORMS];
} rg_job;

/* A vertex with a smaller w, whose reciprocal could overflow, is taken to lie at the eye. */
#define RG_SMALLEST_W 0x1p-120f

/* Subpixels from clip space: x / w * scale + offset. */
typedef struct {
    float scale_x, scale_y, offset_x, offset_y;
} rg_viewport;

typedef struct {
    rg_point at;
    float z;
    float q; /* 1 / w, or negative if the vertex needs clipping */
    uint32_t varyings[];
} rg_vertex;

enum { RG_VERTEX_WORDS = sizeof(rg_vertex) / sizeof(uint32_t) };

/* A piece is a triangle that clipping cut from a larger one, whose varyings it shares. Its corners start
   like an rg_vertex, and then say where they lie in the original. */
typedef struct {
    rg_point at;
    float z, q;
    float weights[2];        /* of the original's second and third vertex, times q */
    float affine_weights[2]; /* the same, linear on the screen */
    uint32_t vertex;         /* the offset of the original's vertex of the same number */
} rg_piece_corner;

typedef struct {
    rg_piece_corner corners[3];
} rg_piece;

typedef struct {
    uint32_t vertices[3]; /* offsets in the pass's words */
    uint32_t primitive;   /* with RG_PIECE if those are a piece's corners */
} rg_entry;

#define RG_PIECE 0x80000000u

/* Each job's primitives follow a heading: an entry with the job's index as its second vertex and their
   number as its `primitive`. */
typedef struct {
    rg_entry *entries;
    size_t count, capacity;
    size_t heading;    /* the last one */
    const rg_job *job; /* that it names */
} rg_bin;

typedef struct {
    rg_size size;
    uint8_t *pixels;
    uint32_t *depths; /* tile after tile, or NULL while every depth is far */
    bool drawn;       /* otherwise `pixels` holds nothing yet */
} rg_surface;

typedef struct {
    const rg_frame *frame;
    const rg_job *jobs;
    rg_prepared_texture *const *textures;
    rg_surface *surface;
    uint32_t tile_columns, tile_count;
    rg_bin *bins;
    uint32_t *words; /* vertices, pieces and slot values */
    bool uses_depth, saves_depth;
    const rg_pixel_maps *maps; /* NULL but when inspecting */
} rg_pass;

static inline const rg_vertex *rg_vertex_at(const uint32_t *words, uint32_t offset)
{
    return (const rg_vertex *)(words + offset);
}

#endif
