/* Batching for the console front ends: primitives wait here, and those in a row that have the same state
   become one draw. It also builds each program once. It knows nothing of console memory. */
#ifndef RG_CONSOLE_QUEUE_H
#define RG_CONSOLE_QUEUE_H

#include "raster/array.h"
#include "raster/frame.h"

enum { RG_CONSOLE_TEXTURES = 8 };

/* What all primitives of one draw have in common. It is compared as memory, so it has only whole words. */
typedef struct {
    rg_target target;
    rg_program program;
    rg_topology topology; /* rectangles or triangles */
    uint32_t word_count;  /* of each primitive */
    uint32_t uniform_count;
    rg_rect scissor;                          /* none if its width is 0 */
    rg_texture textures[RG_CONSOLE_TEXTURES]; /* up to the first with id 0 */
    rg_buffer buffers[RG_CONSOLE_TEXTURES];   /* likewise; any replace the pool */
    rg_compare alpha_test, depth_test;        /* these and the rest are as in a draw */
    uint32_t alpha_reference, keep_depth, keep_color;
} rg_console_state;

/* Emits the fragment program that `key` selects. */
typedef void rg_console_emitter(rg_builder *builder, const void *key);

/* Finds runs of words again by their contents. */
typedef struct {
    RG_ARRAY(struct rg_console_entry) entries;
    uint32_t *buckets;
    size_t bucket_count;
} rg_console_index;

typedef RG_ARRAY(uint32_t) rg_console_words;

/* Start zeroed but for `frame`. */
typedef struct {
    rg_frame *frame;
    uint64_t flushes;      /* an index in the pool lasts until the next one */
    uint64_t pixels_ahead; /* in all that rg_console_draw_now has recorded */

    RG_ARRAY(struct rg_console_run) runs;
    RG_ARRAY(float) corners;
    RG_ARRAY(rg_origin) origins;
    rg_console_words words, pool, keys;
    rg_console_index pooled, programs;
} rg_console_queue;

void rg_console_queue_free(rg_console_queue *queue);

/* The program for a key of `size` bytes without padding, which is emitted if it is new. */
rg_program rg_console_program(rg_console_queue *queue, const char *name, rg_console_emitter *emit,
                              const void *key, size_t size, rg_error *error);

/* `corners` are x and y in pixels: twice for a rectangle, three times for a triangle. */
bool rg_console_queue_add(rg_console_queue *queue, const rg_console_state *state, const uint32_t *uniforms,
                          const float *corners, const uint32_t *words, rg_origin origin, rg_error *error);
bool rg_console_queue_add_rect(rg_console_queue *queue, const rg_console_state *state,
                               const uint32_t *uniforms, rg_rect rect, const uint32_t *words,
                               rg_origin origin, rg_error *error);

/* The pool is buffer 0 of every waiting draw, for such things as decoded texels. Fill the `count` words that
   the first gives (NULL on failure); the second then returns their index, or that of equal ones. */
uint32_t *rg_console_pool_begin(rg_console_queue *queue, uint32_t count, rg_error *error);
uint32_t rg_console_pool_end(rg_console_queue *queue, uint32_t count);

/* Whether so much waits that it is time to flush. Ask before using the pool for a primitive, not after. */
bool rg_console_queue_is_full(const rg_console_queue *queue);
/* With images in memory, call rg_console_flush instead. */
bool rg_console_queue_flush(rg_console_queue *queue, rg_error *error);

/* Records one rectangle at once, ahead of all that waits. `buffer` may have id 0. */
bool rg_console_draw_now(rg_console_queue *queue, const rg_console_state *state, const uint32_t *uniforms,
                         rg_buffer buffer, rg_rect rect, rg_origin origin, rg_error *error);

#endif
