/* Asking why the picture is as it is. These replay the frame on the real pipeline. */
#ifndef RG_RASTER_INSPECT_H
#define RG_RASTER_INSPECT_H

#include "raster/replay.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One value for each pixel of the picture, top row first. Any array may be NULL. */
typedef struct {
    uint32_t *owners;     /* 1 + the index of the last command that wrote its colour, or 0 */
    uint32_t *primitives; /* which of that command's primitives it was, counted through its instances */
    uint32_t *overdraw;   /* the fragments shaded there */
} rg_pixel_maps;

bool rg_inspect_maps(const rg_frame *frame, rg_pipeline pipeline, const rg_pixel_maps *maps, rg_error *error);

typedef enum {
    RG_OUTCOME_WRITTEN,
    RG_OUTCOME_CLEARED,
    RG_OUTCOME_SCISSOR, /* this and those below name what rejected the fragment */
    RG_OUTCOME_DEPTH,
    RG_OUTCOME_ALPHA,
    RG_OUTCOME_DISCARD,
    RG_OUTCOME_STENCIL,
    RG_OUTCOME_VIEWPORT,
} rg_outcome;

typedef struct {
    uint32_t level, x, y, color;
    uint32_t layer;          /* or slice, or face */
    uint32_t channels[4];    /* floats; see rg_trace_step */
    uint32_t is_cube_corner; /* it is the mean of the three texels that meet at this one's corner */
} rg_trace_texel;

/* One operation of a fragment program. Plain data with no pointers, like rg_trace_event. */
typedef struct {
    rg_op op;
    uint32_t immediate, line;
    uint32_t operands[RG_MAX_OPERANDS], result; /* the values themselves */
    char label[RG_LABEL_SIZE];
    uint32_t texel_count; /* for texture reads: those with any weight */
    rg_trace_texel texels[8];
    rg_value_type type;
    uint32_t texels_left_out; /* for want of room */
    uint32_t has_channels;    /* the texture is not 2D RGBA8: the result and the texels are really floats */
    uint32_t channels[4];
} rg_trace_step;

/* A clear, or one primitive that covers the pixel. */
typedef struct {
    uint32_t command, primitive; /* see rg_frame_origin */
    rg_outcome outcome;
    uint32_t color_before, color_shaded, color_after;
    uint32_t depth_before, depth_incoming, depth_after;
    uint32_t first_step, step_count; /* none if it was rejected before shading */
    bool steps_cut;                  /* the program ran longer than RG_MAX_TRACE_STEPS */
    bool faces_back;
    /* `color_before` and `color_after` are plane 0, which is the whole colour only in one rgba8 colour. */
    uint32_t planes_before[RG_PLANE_COUNT], planes_after[RG_PLANE_COUNT];
    uint32_t colors_shaded; /* bit n: floats_shaded[n] is set. None is for a packed colour on rgba8. */
    uint32_t floats_shaded[RG_MAX_COLORS][4];
} rg_trace_event;

enum { RG_MAX_TRACE_STEPS = 4096 }; /* per event */

typedef struct {
    rg_trace_event *events;
    rg_trace_step *steps;
    uint32_t event_count, step_count;
} rg_trace;

/* The history of pixel (x, y) of `target`, in drawing order. Pipelines that agree give equal traces,
   so the first difference between two traces is where they part. Only that pixel is redrawn, so a
   derivative of RG_OP_TARGET_COLOR is not traced faithfully. */
bool rg_inspect_pixel(const rg_frame *frame, rg_pipeline pipeline, rg_target target, uint32_t x, uint32_t y,
                      rg_trace *trace, rg_error *error);
/* On a chosen engine, and always one thread. With the compiler, each step's result is the compiled code's. */
bool rg_inspect_pixel_with(const rg_frame *frame, const rg_replay_options *options, rg_target target,
                           uint32_t x, uint32_t y, rg_trace *trace, rg_error *error);
void rg_trace_free(rg_trace *trace);

#ifdef __cplusplus
}
#endif

#endif
