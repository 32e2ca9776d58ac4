/* One frame at a time, drawn on one pipeline. A helper that cannot do its job fails the test, and what the
   helpers return lasts until they are next called. */
#ifndef RG_TESTS_RASTER_FIXTURE_H
#define RG_TESTS_RASTER_FIXTURE_H

#include "random/dice.h"
#include "runner/runner.h"
#include "support/support.h"

#define PICTURE ((rg_target){0})
#define NOWHERE ((rg_origin){0})
#define BLACK 0xff000000u

extern rg_frame *frame;
extern rg_runner runner;
extern rg_replay_stats stats; /* of the last render */
extern rg_error failure;

/* Sets `runner`; false if the pipeline cannot run. */
bool find_pipeline(rg_pipeline pipeline);
/* Skips the test if the pipeline cannot run. */
void use_pipeline(rg_pipeline pipeline);

#define ON_PIPELINE(suite, name, suffix, pipeline)                                                           \
    Test(suite, name##_on_##suffix)                                                                          \
    {                                                                                                        \
        use_pipeline(pipeline);                                                                              \
        name();                                                                                              \
    }

/* Like Test, but once for each pipeline. */
#define PipelineTest(suite, name)                                                                            \
    static void name(void);                                                                                  \
    ON_PIPELINE(suite, name, scalar, RG_PIPELINE_SCALAR)                                                     \
    ON_PIPELINE(suite, name, sse, RG_PIPELINE_SSE)                                                           \
    ON_PIPELINE(suite, name, avx2, RG_PIPELINE_AVX2)                                                         \
    ON_PIPELINE(suite, name, avx512, RG_PIPELINE_AVX512)                                                     \
    ON_PIPELINE(suite, name, neon, RG_PIPELINE_NEON)                                                         \
    static void name(void)

/* For inner loops, where Criterion's bookkeeping of each success would take most of the time. */
#define require(condition, ...)                                                                              \
    do {                                                                                                     \
        if (!(condition))                                                                                    \
            cr_assert_fail(__VA_ARGS__);                                                                     \
    } while (0)

#define must(success) require(success, "%s", failure.message)

void begin_frame(uint32_t width, uint32_t height);
/* Takes over a frame from a function that was given `&failure`. */
void use_frame(rg_frame *made);

rg_mesh add_positions(rg_topology topology, uint32_t count, uint32_t components, const float *positions);
rg_mesh add_rectangle(rg_rect area, float z);
rg_mesh whole_picture(void);
rg_buffer add_words(const uint32_t *words, uint32_t count);
rg_texture add_texels(uint32_t width, uint32_t height, const uint32_t *texels);
/* Outputs `color` unless that is 0, and destroys the builder. */
rg_program add_program(rg_builder *builder, rg_value color);

/* Counts the pixels of `area` row after row. */
rg_value index_within(rg_builder *builder, rg_rect area);
/* Word `first + index` of the draw's buffer 0. */
rg_value read_word(rg_builder *builder, uint32_t first, rg_value index);

void draw(rg_draw_desc desc);
void draw_to(rg_target target, rg_draw_desc desc);
void clear_to(rg_target target, rg_clear_desc desc);
/* Draws one packed colour for each pixel of `area`, with the state in `desc`. */
void draw_words(rg_rect area, const uint32_t *words, rg_draw_desc desc);
/* Draws one packed colour over `area` at depth `z`, with the state in `desc`. */
void draw_color(rg_target target, rg_rect area, float z, uint32_t color, rg_draw_desc desc);

/* Packed colours, or NULL with the reason in `failure`. */
const uint32_t *try_render(uint32_t threads);
const uint32_t *render(void);

static inline uint32_t byte_of(uint32_t color, uint32_t channel)
{
    return color >> 8 * channel & 255;
}

#endif
