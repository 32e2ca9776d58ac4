/* The memory behind a frame. */
#ifndef RG_RASTER_FRAME_STORAGE_H
#define RG_RASTER_FRAME_STORAGE_H

#include "raster/frame.h"
#include "raster/program_check.h"

struct rg_frame_storage {
    struct rg_frame_block *blocks;
    rg_program_needs *needs; /* one for each program */
    struct {
        size_t targets, target_descs, textures, buffers, meshes, programs, needs, commands, files, counters;
    } capacity;
};

/* Memory that lasts as long as the frame, filled from `data` unless that is NULL. */
void *rg_frame_keep(rg_frame *frame, const void *data, size_t size, rg_error *error);

/* Makes room for one more element in one of the frame's arrays; `what` names them in the plural. The array
   may move, and the caller's arguments may point into it, so call this once they have all been copied. */
bool rg_frame_make_room(rg_frame *frame, void *array, size_t *capacity, uint32_t count, size_t element_size,
                        const char *what, rg_error *error);

bool rg_frame_append_target(rg_frame *frame, rg_target_desc desc, rg_error *error);

/* The next command, not yet counted, or NULL. The others may move, and with them a caller's descriptor. */
rg_command *rg_frame_begin_command(rg_frame *frame, rg_command_kind kind, rg_target target, rg_origin origin,
                                   rg_error *error);

/* Appends a texture whose texels are already the frame's own, or NULL. */
rg_texture rg_frame_append_texture(rg_frame *frame, rg_texture_desc desc, rg_error *error);

/* `what` is a picture, target or texture. */
bool rg_frame_check_size(uint32_t width, uint32_t height, const char *what, rg_error *error);

#endif
