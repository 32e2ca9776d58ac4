/* What the geometry stage hands to the tiles. */
#ifndef RG_RASTER_PASS_H
#define RG_RASTER_PASS_H

#include "raster/edges.h"
#include "raster/inspect.h"
#include "raster/kernel.h"
#include "raster/planes.h"
#include "raster/texture.h"
#include "raster/topology.h"

enum { RG_TILE = 64, RG_TILE_PIXELS = RG_TILE * RG_TILE, RG_MOST_LANES = 16 };

/* The built-in stages read a draw's transform and colour as these uniform words. */
enum { RG_BUILTIN_TRANSFORM = 0, RG_BUILTIN_COLOR = 16, RG_BUILTIN_UNIFORMS = 20 };

typedef struct {
    const rg_kernel *kernel;
    const uint32_t *uniforms;
    const struct rg_compiled *compiled, *logging; /* NULL for the interpreter; the second is for tracing */
} rg_job_stage;

/* Subpixels from clip space: x / w * scale + offset. */
typedef struct {
    float scale_x, scale_y, offset_x, offset_y;
} rg_viewport;

/* What a command does to its target. */
typedef struct {
    rg_plane_set read, written; /* a draw reads those that it writes, since it leaves part of them */
    rg_plane_set packed;        /* the rgba8 colours that blend.c writes */
    rg_plane_set raw;           /* those that take a kernel's words as they are */
    bool has_packed_outputs;    /* otherwise the packed colour is RG_OUTPUT_COLOR */
    uint32_t blend_constant;    /* packed */
    uint32_t clear_color[4];
} rg_job_planes;

/* Consecutive clears and draws on one target. */
typedef struct {
    rg_target target;
    rg_plane_set used, changed;
    rg_plane_set needed_before, needed_after; /* by this pass, and by those that follow */
    const struct rg_job *snapshots;           /* those that are copied from its tiles */
    uint32_t snapshot_count;
    rg_texture expiring; /* the first of the snapshots that it is the last to sample */
} rg_pass_plan;

/* A command, ready to run. The fields from `mesh` on are for draws. */
typedef struct rg_job {
    const rg_command *command;
    uint32_t index;
    rg_job_planes planes;
    rg_pass_plan *pass; /* a snapshot has one only if no earlier pass could take it */
    bool ends_pass;
    const struct rg_job *next_snapshot;
    const rg_mesh_desc *mesh;
    rg_job_stage vertex, fragment;
    rg_box scissor;   /* within the target and the viewport */
    bool needs_quads; /* derivatives need whole 2x2 quads */
    bool helpers_read_target;
    bool tests_stencil;
    bool tests_early;   /* the stencil and depth tests can come before shading */
    bool drops_hidden;  /* or at least a depth test that writes nothing can */
    bool skips_shading; /* only those tests have any effect */
    bool is_flat;       /* its outputs are uniform, and no test follows them */
    rg_box bounds;      /* the pixels to bin: those of the scissor, unless a trace wants them all */
    rg_box view;        /* the viewport's pixels */
    rg_viewport viewport;
    rg_primitive_kind kind;
    uint32_t instance_count, primitive_count; /* the primitives of each instance */
    uint32_t vertex_words, clip_words;        /* what a vertex keeps for the tiles, and for clipping */
    uint32_t builtin_uniforms[RG_BUILTIN_UNIFORMS];
} rg_job;

/* Whole instances of a draw, or some primitives of one instance, with the vertices that they use. A clear's
   slice has only its job. */
typedef struct {
    const rg_job *job;
    uint32_t first_instance, instance_count;
    uint32_t first_primitive, primitive_count; /* these four count within each instance */
    uint32_t first_vertex, vertex_count;
    /* The last two count corners, and each has a vertex to itself. Where the topology returns to corner 0,
       the last is a copy of that. */
    bool by_corner;
    bool computes_constants; /* it is its job's first in the part */

    /* Offsets in the pass's words. */
    uint32_t constants; /* the fragment kernel's slot values */
    uint32_t vertices;
    uint32_t clip_values,
        clip_stride; /* the x of every vertex in clip space; a stride later y; z; w; distances */
} rg_slice;

/* A vertex with a smaller w, whose reciprocal could overflow, is taken to lie at the eye. */
#define RG_SMALLEST_W 0x1p-120f

typedef struct {
    rg_point at;
    float z;
    float q;             /* 1 / w, or negative if the vertex needs clipping */
    uint32_t varyings[]; /* then for a point half its size, in subpixels */
} rg_vertex;

enum { RG_POSITION_WORDS = 4, RG_VERTEX_WORDS = sizeof(rg_vertex) / sizeof(uint32_t) };

/* A piece is a triangle or line that clipping cut from a larger one, whose varyings it shares. Its corners
   start like an rg_vertex, and then say where they lie in the original. */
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

/* The third vertex is always the primitive's last. A line has its end, its start and its end again. */
typedef struct {
    uint32_t vertices[3]; /* offsets in the pass's words */
    uint32_t primitive;   /* counted through all instances; with RG_PIECE if those are a piece's corners */
} rg_entry;

enum {
    RG_PIECE_WORDS = sizeof(rg_piece) / sizeof(uint32_t),
    RG_ENTRY_WORDS = sizeof(rg_entry) / sizeof(uint32_t)
};

#define RG_PIECE 0x80000000u

typedef struct {
    const rg_target_desc *desc;
    uint8_t *pixels;                  /* the picture keeps its colour here, as rows */
    uint32_t *planes[RG_PLANE_COUNT]; /* tile after tile, each laid out as a worker holds it */
    rg_plane_set stored;              /* the others are still as they started, or no longer needed */
} rg_surface;

typedef struct {
    const rg_frame *frame;
    const rg_slice *slices;
    rg_prepared_texture *const *textures;
    rg_surface *surface;
    uint32_t tile_columns, tile_count;
    const struct rg_span **bins; /* each tile's first span, or NULL */
    uint32_t *words;             /* vertices, pieces and slot values */
    const rg_pass_plan *plan;
    /* For this drawing of the bins: the planes that the surface has, and those that it is to get. */
    rg_plane_set loaded, saved;
    const rg_job *snapshots;
    const rg_pixel_maps *maps; /* NULL but when inspecting */
} rg_pass;

static inline size_t rg_whole_vectors(size_t words)
{
    return (words + RG_MOST_LANES - 1) / RG_MOST_LANES * RG_MOST_LANES;
}

static inline const rg_vertex *rg_vertex_at(const uint32_t *words, uint32_t offset)
{
    return (const rg_vertex *)(words + offset);
}

#endif
