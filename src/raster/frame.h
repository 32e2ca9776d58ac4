/* A frame: everything that one picture needs, as plain data.

   Each rg_frame_add_* call validates and copies what it is given, so a frame can always be replayed.
   On failure it returns a handle with id 0, or false, and the frame stays as it was. Zero is the
   default of every descriptor field. Packed colours have red in the low byte. */
#ifndef RG_RASTER_FRAME_H
#define RG_RASTER_FRAME_H

#include "raster/program.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Ids count from 1: id i names element i - 1 of the frame's array, and 0 names nothing. */
typedef struct {
    uint32_t id;
} rg_texture;
typedef struct {
    uint32_t id;
} rg_buffer;
typedef struct {
    uint32_t id;
} rg_mesh;
typedef struct {
    uint32_t id;
} rg_program;
typedef struct {
    uint32_t id;
} rg_file;
/* Here 0 is the picture itself, and id i is element i of `targets`. */
typedef struct {
    uint32_t id;
} rg_target;

/* Where something was asked for. */
typedef struct {
    rg_file file;
    uint32_t line;
    uint32_t stream_offset; /* 1 + the byte offset in a packet stream, or 0 */
} rg_origin;

typedef struct {
    uint32_t width, height;
} rg_size;

typedef struct {
    int32_t x, y, width, height;
} rg_rect;

/* What a texel, or one colour of a target's pixel, holds. */
typedef enum {
    RG_FORMAT_RGBA8,
    RG_FORMAT_SRGB8,   /* four bytes; red, green and blue are sRGB-encoded, and alpha is linear */
    RG_FORMAT_RGBA16F, /* four IEEE halves */
    RG_FORMAT_RGBA32F,
    RG_FORMAT_DEPTH, /* one float, which reads as (depth, 0, 0, 1); only for textures */
} rg_pixel_format;

/* The 32-bit words of one texel. */
static inline uint32_t rg_format_words(rg_pixel_format format)
{
    return format == RG_FORMAT_RGBA32F ? 4 : format == RG_FORMAT_RGBA16F ? 2 : 1;
}

typedef struct {
    uint32_t width, height;
    rg_pixel_format format; /* of each colour */
    uint32_t colors;        /* up to RG_MAX_COLORS; 0 means 1, and 1 is stored as 0 */
} rg_target_desc;

static inline uint32_t rg_target_colors(const rg_target_desc *target)
{
    return target->colors ? target->colors : 1;
}

/* In all its colours. */
static inline uint64_t rg_color_bytes(const rg_target_desc *target)
{
    return (uint64_t)target->width * target->height * rg_target_colors(target) *
           rg_format_words(target->format) * 4;
}

typedef enum {
    RG_TEXTURE_2D,
    RG_TEXTURE_ARRAY,
    RG_TEXTURE_3D,
    RG_TEXTURE_CUBE, /* square faces: +x, -x, +y, -y, +z, -z */
} rg_texture_kind;

typedef struct {
    uint32_t width, height;
    const uint8_t *texels; /* rows, layer after layer and level after level; NULL in a stored snapshot */
    bool bottom_up; /* store a layer's last row first, so that v = 0 is the bottom; false once stored */
    rg_pixel_format format;
    rg_texture_kind kind;
    uint32_t layers;      /* of an array or a 3D texture */
    uint32_t level_count; /* the mipmap levels in `texels`; 0 for one, from which the others are made */
} rg_texture_desc;

typedef struct {
    const uint32_t *words;
    uint32_t word_count; /* at least 1 */
} rg_buffer_desc;

typedef enum {
    RG_TOPOLOGY_TRIANGLES,
    RG_TOPOLOGY_STRIP,
    RG_TOPOLOGY_FAN,
    /* Two opposite corners each, covering the pixel centres with min <= centre < max. They are never
       culled or clipped in z, and z and all varyings are the second corner's. */
    RG_TOPOLOGY_RECTANGLES,
    RG_TOPOLOGY_POINTS,
    RG_TOPOLOGY_LINES,
    RG_TOPOLOGY_LINE_STRIP,
    RG_TOPOLOGY_LINE_LOOP,
} rg_topology;

typedef struct {
    rg_name name;        /* the built-in vertex stage reads "position", "uv" and "color" */
    uint32_t components; /* 1 to 4 */
    const float *values; /* vertex after vertex; finite */
} rg_attribute;

typedef struct {
    rg_topology topology;
    uint32_t vertex_count;
    const rg_attribute *attributes;
    uint32_t attribute_count;
    const uint32_t *indices; /* NULL: the vertices in order */
    uint32_t index_count;
    const uint32_t *primitive_words; /* for RG_OP_PRIMITIVE and RG_OP_PLANE, primitive after primitive */
    uint32_t words_per_primitive;
    const rg_origin *primitive_origins; /* NULL, or one each where a draw gathers several calls */
    const char *name;                   /* NULL, or what `explain` calls it; frame files leave it out */
} rg_mesh_desc;

uint32_t rg_mesh_primitive_count(const rg_mesh_desc *mesh);
/* NULL if the mesh has no attribute of that name. */
const rg_attribute *rg_mesh_attribute(const rg_mesh_desc *mesh, const char *name);

/* New value against stored value, or against the reference. */
typedef enum {
    RG_COMPARE_OFF, /* no test; for depth, no write either */
    RG_COMPARE_LESS,
    RG_COMPARE_LESS_EQUAL,
    RG_COMPARE_EQUAL,
    RG_COMPARE_GREATER,
    RG_COMPARE_GREATER_EQUAL,
    RG_COMPARE_ALWAYS,
    RG_COMPARE_NOT_EQUAL,
    RG_COMPARE_NEVER,
} rg_compare;

typedef enum { RG_FILTER_NEAREST, RG_FILTER_LINEAR } rg_filter;
typedef enum { RG_MIPMAP_NONE, RG_MIPMAP_NEAREST, RG_MIPMAP_LINEAR } rg_mipmap;
typedef enum { RG_WRAP_REPEAT, RG_WRAP_CLAMP, RG_WRAP_MIRROR } rg_wrap;

typedef struct {
    rg_filter min_filter, mag_filter;
    rg_mipmap mipmap;
    rg_wrap wrap_u, wrap_v, wrap_w;
    rg_compare compare; /* for RG_SAMPLER_SHADOW alone, with the program's value on the left */
} rg_sampler;

typedef struct {
    rg_texture texture;
    rg_sampler sampler;
} rg_texture_binding;

typedef enum {
    RG_FACTOR_ZERO,
    RG_FACTOR_ONE,
    RG_FACTOR_SRC_COLOR,
    RG_FACTOR_ONE_MINUS_SRC_COLOR,
    RG_FACTOR_SRC_ALPHA,
    RG_FACTOR_ONE_MINUS_SRC_ALPHA,
    RG_FACTOR_DST_COLOR,
    RG_FACTOR_ONE_MINUS_DST_COLOR,
    RG_FACTOR_DST_ALPHA,
    RG_FACTOR_ONE_MINUS_DST_ALPHA,
    RG_FACTOR_CONSTANT_COLOR,
    RG_FACTOR_ONE_MINUS_CONSTANT_COLOR,
    RG_FACTOR_CONSTANT_ALPHA,
    RG_FACTOR_ONE_MINUS_CONSTANT_ALPHA,
    RG_FACTOR_SRC_ALPHA_SATURATE, /* min(source alpha, 1 - destination alpha), and 1 for alpha */
} rg_factor;

typedef enum {
    RG_EQUATION_ADD,
    RG_EQUATION_SUBTRACT, /* source minus destination */
    RG_EQUATION_REVERSE_SUBTRACT,
    RG_EQUATION_MIN, /* these two ignore the factors */
    RG_EQUATION_MAX,
} rg_equation;

typedef struct {
    rg_factor source, destination;
    rg_equation equation;
} rg_blend_rule;

typedef enum {
    RG_BLEND_NONE,
    RG_BLEND_ALPHA,
    RG_BLEND_PREMULTIPLIED,
    RG_BLEND_ADD,
    RG_BLEND_FACTORS, /* as `color` and `alpha` say */
} rg_blend_mode;

typedef struct {
    rg_blend_mode mode;
    rg_blend_rule color, alpha; /* a stored draw has them filled in for every mode */
    float constant[4];
} rg_blend;

typedef enum {
    RG_STENCIL_KEEP,
    RG_STENCIL_ZERO,
    RG_STENCIL_REPLACE,
    RG_STENCIL_INCREMENT, /* these two stop at 255 and 0 */
    RG_STENCIL_DECREMENT,
    RG_STENCIL_INCREMENT_WRAP,
    RG_STENCIL_DECREMENT_WRAP,
    RG_STENCIL_INVERT,
} rg_stencil_action;

typedef struct {
    rg_compare compare; /* the reference against the stored value; OFF passes, and still acts */
    uint8_t reference;
    uint8_t ignore_bits; /* those that the comparison leaves out */
    uint8_t keep_bits;   /* those that no action changes */
    rg_stencil_action fail, depth_fail, pass;
} rg_stencil;

typedef enum { RG_CULL_NONE, RG_CULL_BACK, RG_CULL_FRONT } rg_cull;

/* Adds `constant` / 2^24 to depth, and `slope` times the larger of its two changes from pixel to pixel. */
typedef struct {
    float constant, slope;
} rg_depth_bias;

typedef struct {
    rg_mesh mesh;

    /* The built-in vertex stage: position times `transform`; uv; vertex colour times `color`. */
    bool has_transform;  /* without one, (x, y, z) / w are pixels and depth; with one, clip space */
    float transform[16]; /* column after column */
    bool has_color;
    float color[4];
    rg_program vertex_program; /* replaces that stage; always gives clip space */

    /* The built-in fragment stage: colour times textures[0], if there is one. */
    bool flat_color;             /* the colour of each primitive's last vertex */
    rg_program fragment_program; /* replaces that stage */

    const uint32_t *uniforms; /* shared by both programs */
    uint32_t uniform_count;
    const rg_texture_binding *textures;
    uint32_t texture_count;
    const rg_buffer *buffers;
    uint32_t buffer_count;

    bool affine; /* interpolate without perspective */
    rg_cull cull;
    bool has_scissor;
    rg_rect scissor;
    rg_compare alpha_test; /* the fragment's alpha byte against the reference */
    uint8_t alpha_reference;
    rg_compare depth_test;
    bool keep_depth; /* test without writing */
    rg_blend blend;
    uint32_t keep_color; /* the bits of the target's packed colour that are left alone */
    rg_stencil stencil;
    bool has_back_stencil;   /* otherwise back faces take `stencil` too */
    rg_stencil back_stencil; /* a stored draw has it filled in either way */

    float point_size;   /* in pixels, at least 1; a vertex program's own replaces it */
    bool has_instances; /* without it there is one */
    uint32_t instances;
    rg_mesh instance_attributes; /* a mesh whose vertex i holds more attributes for all of instance i */
    bool has_viewport;           /* without one it is the whole target */
    rg_rect viewport;
    rg_depth_bias depth_bias;
} rg_draw_desc;

typedef struct {
    bool has_color, has_depth;
    uint32_t color;       /* packed */
    uint32_t depth;       /* see rg_depth_bits */
    bool has_float_color; /* in place of the packed one, which a stored clear then has filled in too */
    float float_color[4];
    bool has_stencil;
    uint8_t stencil;
    bool has_extra;
    uint32_t extra[RG_EXTRA_PLANES];
} rg_clear_desc;

typedef enum {
    RG_SNAPSHOT_COLOR, /* in the target's format */
    RG_SNAPSHOT_DEPTH,
    RG_SNAPSHOT_PLANE, /* its words as they are, for the texels of an rgba8 texture */
} rg_snapshot_source;

typedef struct {
    rg_snapshot_source source;
    uint32_t number; /* of the colour or the plane */
    bool has_rect;
    rg_rect rect; /* within the target; the texture has its size */
} rg_snapshot_desc;

/* Floats from 0 to 1 as the pipelines store them. */
uint32_t rg_pack_color(const float color[4]);
uint32_t rg_depth_bits(float depth);

typedef enum { RG_COMMAND_CLEAR, RG_COMMAND_DRAW, RG_COMMAND_SNAPSHOT } rg_command_kind;

/* Consecutive clears and draws on one target form a pass. Draws sample only textures, and a snapshot
   ends the pass before it, so nothing reads a pass that is unfinished. */
typedef struct {
    rg_command_kind kind;
    rg_target target;
    rg_origin origin;
    union {
        rg_clear_desc clear;
        rg_draw_desc draw;
        rg_texture snapshot;
    };
    rg_snapshot_desc snapshot_of;
} rg_command;

/* A total that a front end wants shown in profiles, such as bytes uploaded. */
typedef struct {
    rg_name name;
    uint64_t value;
} rg_counter;

/* Read any field; write only `opaque` and `pixel_aspect`. Adding may move the arrays. */
typedef struct {
    bool opaque;          /* the picture's alpha is saved as 255 */
    rg_size pixel_aspect; /* a pixel's width to its height; 1 to 1 at first */
    rg_size *targets;     /* targets[0] is the picture; all start opaque black with depth 1.0 */
    rg_texture_desc *textures;
    rg_buffer_desc *buffers;
    rg_mesh_desc *meshes;
    rg_program_desc *programs;
    rg_command *commands;
    const char **files;
    rg_counter *counters;
    uint32_t target_count, texture_count, buffer_count, mesh_count, program_count, command_count, file_count,
        counter_count;
    size_t bytes; /* held by the frame, for callers that keep a budget */
    struct rg_frame_storage *storage;
    rg_target_desc *target_descs; /* `targets` in full; the picture is one rgba8 colour */
} rg_frame;

rg_frame *rg_frame_create(uint32_t width, uint32_t height, rg_error *error);
void rg_frame_destroy(rg_frame *frame);
/* For callers that add resources before they know the picture's size. */
bool rg_frame_resize(rg_frame *frame, uint32_t width, uint32_t height, rg_error *error);

rg_target rg_frame_add_target(rg_frame *frame, uint32_t width, uint32_t height, rg_error *error);
rg_target rg_frame_add_target_as(rg_frame *frame, const rg_target_desc *desc, rg_error *error);
rg_texture rg_frame_add_texture(rg_frame *frame, const rg_texture_desc *desc, rg_error *error);
rg_buffer rg_frame_add_buffer(rg_frame *frame, const rg_buffer_desc *desc, rg_error *error);
rg_mesh rg_frame_add_mesh(rg_frame *frame, const rg_mesh_desc *desc, rg_error *error);
rg_program rg_frame_add_program(rg_frame *frame, const rg_program_desc *desc, rg_error *error);
/* The same name gives the same handle. */
rg_file rg_frame_add_file(rg_frame *frame, const char *name, rg_error *error);
bool rg_frame_add_to_counter(rg_frame *frame, const char *name, uint64_t amount, rg_error *error);

bool rg_frame_clear(rg_frame *frame, rg_target target, rg_origin origin, const rg_clear_desc *desc,
                    rg_error *error);
bool rg_frame_draw(rg_frame *frame, rg_target target, rg_origin origin, const rg_draw_desc *desc,
                   rg_error *error);
/* A texture of what `target` holds at this point: all of colour 0, or what `desc` chooses. */
rg_texture rg_frame_snapshot(rg_frame *frame, rg_target target, rg_origin origin, rg_error *error);
rg_texture rg_frame_snapshot_of(rg_frame *frame, rg_target target, rg_origin origin,
                                const rg_snapshot_desc *desc, rg_error *error);

uint32_t rg_draw_instance_count(const rg_draw_desc *draw);
/* The attribute of that name of the draw's mesh or of its instances, or NULL. */
const rg_attribute *rg_draw_attribute(const rg_frame *frame, const rg_draw_desc *draw, const char *name);

/* The origin of one primitive of a command, counted through all its instances: its own if it has one,
   otherwise the command's. */
rg_origin rg_frame_origin(const rg_frame *frame, uint32_t command, uint32_t primitive);
/* "" for an origin without a file. */
const char *rg_frame_file_name(const rg_frame *frame, rg_file file);

/* Frame files: versioned, little-endian, and the same bytes for the same frame. Free `*bytes`. */
enum { RG_FRAME_VERSION = 2 }; /* the newest */
/* The oldest version that can hold the frame, which is the one that it is written in. */
uint32_t rg_frame_version(const rg_frame *frame);
bool rg_frame_encode(const rg_frame *frame, uint8_t **bytes, size_t *size, rg_error *error);
rg_frame *rg_frame_decode(const uint8_t *bytes, size_t size, rg_error *error);

#ifdef __cplusplus
}
#endif

#endif
