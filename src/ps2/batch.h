/* Gathering primitives of one mode, and recording them as one draw. */
#ifndef RG_PS2_BATCH_H
#define RG_PS2_BATCH_H

#include "ps2/shading.h"
#include "ps2/texture.h"

enum { RG_GS_BATCH_PRIMITIVES = 1 << 14 };

typedef struct {
    rg_gs_shading shading;
    rg_program program;
} rg_gs_known_program;

/* Starts zeroed. */
typedef struct {
    rg_gs_mode mode;
    rg_gs_primitive *primitives;
    size_t count, capacity;
    rg_gs_known_program *programs;
    size_t program_count, program_capacity;
} rg_gs_batch;

void rg_gs_batch_free(rg_gs_batch *batch);

bool rg_gs_batch_accepts(const rg_gs_batch *batch, const rg_gs_mode *mode, const rg_gs_primitive *primitive);
bool rg_gs_batch_add(rg_gs_batch *batch, const rg_gs_mode *mode, const rg_gs_primitive *primitive,
                     rg_error *error);

/* The indices that a textured batch may read, before wrapping. */
rg_gs_range rg_gs_batch_texels(const rg_gs_batch *batch, int axis);

/* Records and empties a batch that is not empty. `snapshot` is NULL without a texture. */
bool rg_gs_batch_record(rg_gs_batch *batch, const rg_gs_snapshot *snapshot, rg_frame *frame, rg_target target,
                        rg_error *error);

#endif
