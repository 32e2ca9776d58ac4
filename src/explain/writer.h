/* Lines and phrases that all explanations share. Private to this folder and its tests. */
#ifndef RG_EXPLAIN_WRITER_H
#define RG_EXPLAIN_WRITER_H

#include "explain/explain.h"

/* A failed allocation is remembered, so that only rg_writer_finish needs checking. */
typedef struct {
    const rg_frame *frame;
    rg_explanation *explanation;
    int indent;
    bool failed;
    uint32_t replays; /* spent on following texels */
} rg_writer;

void rg_say(rg_writer *writer, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Starts the line with "file:line: ". */
void rg_say_at(rg_writer *writer, rg_origin origin, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Marks the last line as one that blames `origin`. */
void rg_blame(rg_writer *writer, rg_origin origin);
bool rg_writer_finish(const rg_writer *writer, rg_error *error);

typedef struct {
    char text[160];
} rg_phrase;

rg_phrase rg_phrase_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
rg_phrase rg_color_phrase(uint32_t color);
rg_phrase rg_float_phrase(uint32_t bits);
rg_phrase rg_floats_phrase(const uint32_t channels[4]);
/* As the event's clear or draw means it; NULL stands for the start of the target. */
rg_phrase rg_depth_phrase(const rg_frame *frame, const rg_trace_event *event, uint32_t depth);
/* "pixel 3,4", naming the target unless it is the picture. */
rg_phrase rg_pixel_phrase(rg_pixel pixel);
/* "clear", "triangle 3" or "rectangle 0". */
/* Such as "triangle in two cycles"; NULL unless the RDP drew it. */
const char *rg_rdp_primitive_name(const rg_frame *frame, const rg_trace_event *event);
rg_phrase rg_primitive_phrase(const rg_frame *frame, const rg_trace_event *event);
const char *rg_outcome_phrase(rg_outcome outcome);
/* The fragment program of a draw; for the built-in stage, one whose texts are empty. */
const rg_program_desc *rg_program_of(const rg_frame *frame, const rg_trace_event *event);
/* "uv.x", "int count", or nothing. */
rg_phrase rg_label_phrase(const rg_trace_step *step);
/* "texel 3,0 of face -y of level 1" */
rg_phrase rg_texel_phrase(const rg_frame *frame, const rg_trace_event *event, const rg_trace_step *step,
                          const rg_trace_texel *texel);
rg_phrase rg_texel_value_phrase(const rg_trace_step *step, const rg_trace_texel *texel);
/* The step's result as a float, a colour or an integer. */
rg_phrase rg_result_phrase(const rg_trace_step *step);
/* "fmul(0.5, 2)". */
rg_phrase rg_operation_phrase(const rg_trace_step *step);

/* The snapshot command that made the texture which `step` of `event` read, or NULL. */
const rg_command *rg_snapshot_read(const rg_frame *frame, const rg_trace_event *event,
                                   const rg_trace_step *step);

/* The words of one colour, as bytes or floats. */
rg_phrase rg_stored_color_phrase(rg_pixel_format format, const uint32_t *words);
/* "color", "color 2" or "stencil". */
rg_phrase rg_plane_phrase(const rg_target_desc *target, uint32_t plane);
/* "the picture", or "the depth of target 2". */
rg_phrase rg_snapshot_phrase(const rg_frame *frame, const rg_command *command);
void rg_say_stencil(rg_writer *writer, const rg_trace_event *event, const rg_draw_desc *draw);
void rg_say_colors(rg_writer *writer, const rg_trace_event *event);

/* Whether the step is only there for rg_say_sources. */
bool rg_is_source_note(const rg_trace_step *step);
/* Whether a draw only moves console memory, so that rg_say_sources looks through it. */
bool rg_only_moves(const rg_frame *frame, const rg_trace_event *event);
/* Whether the draw's textures only stand for console memory, so that their texels mean nothing to a reader.
 */
bool rg_reads_console_memory(const rg_frame *frame, const rg_trace_event *event, const rg_trace_step *steps);
/* What wrote the console memory that a fragment read. */
void rg_say_sources(rg_writer *writer, const rg_trace_event *event, const rg_trace_step *steps);

/* Writes a whole history from a trace that is already at hand. */
void rg_say_history(rg_writer *writer, rg_pixel pixel, const rg_trace *trace, rg_detail detail);

#endif
