/* Holds primitives back, so that runs with the same settings become one draw and share their texels. */
#ifndef RG_N64_QUEUE_H
#define RG_N64_QUEUE_H

#include "n64/shading.h"

/* What all primitives of one draw have in common. */
typedef struct {
    rg_n64_program_key program;
    rg_target target;
    bool has_scissor;
    rg_rect scissor;
    uint8_t alpha_threshold;
} rg_n64_settings;

typedef struct {
    rg_n64_settings settings;
    rg_origin origin;
    float corners[3][2]; /* of the covering shape; a rectangle has two */
    uint32_t state[RG_N64_STATE_WORDS];
    uint32_t words[RG_N64_MAX_SHAPE_WORDS];
} rg_n64_primitive;

/* Start zeroed but for `frame`. */
typedef struct {
    rg_frame *frame;
    rg_n64_primitive *primitives;
    uint32_t *texels;
    struct rg_n64_stored_view *views;
    struct rg_n64_known_program *programs;
    uint32_t primitive_count, texel_count, view_count, program_count;
    size_t primitive_capacity, texel_capacity, view_capacity, program_capacity;
    rg_buffer reciprocals;
    uint64_t flushes; /* a view lasts until the next one */
} rg_n64_queue;

void rg_n64_queue_free(rg_n64_queue *queue);
bool rg_n64_queue_flush(rg_n64_queue *queue, rg_error *error);
/* Flushes if much is waiting. Call it before making the view for a primitive, not after. */
bool rg_n64_queue_make_room(rg_n64_queue *queue, rg_error *error);
bool rg_n64_queue_add(rg_n64_queue *queue, const rg_n64_primitive *primitive, rg_error *error);

/* Fill the `count` texels that the first gives (NULL on failure); the second then returns their index in the
   view buffer, or that of an equal view. */
uint32_t *rg_n64_queue_begin_view(rg_n64_queue *queue, uint32_t count, rg_error *error);
uint32_t rg_n64_queue_end_view(rg_n64_queue *queue, uint32_t count);

#endif
