/* What the front ends share when they record into a frame. */
#ifndef RG_RASTER_RECORD_H
#define RG_RASTER_RECORD_H

#include "raster/frame.h"

/* Adds the builder's program to the frame, and destroys the builder whatever the result. */
static inline rg_program rg_record_program(rg_frame *frame, rg_builder *builder, const char *name,
                                           rg_error *error)
{
    rg_program program = {0};
    rg_program_desc desc;
    if (rg_builder_finish(builder, &desc, error)) {
        desc.name = name;
        program = rg_frame_add_program(frame, &desc, error);
    }
    rg_builder_destroy(builder);
    return program;
}

#endif
