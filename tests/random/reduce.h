/* Shrinking a frame that shows a fault. */
#ifndef RG_TESTS_REDUCE_H
#define RG_TESTS_REDUCE_H

#include "raster/frame.h"

typedef bool frame_test(const rg_frame *frame, void *context);

/* A new frame that `fails` too, with as few commands and primitives as could be found. */
rg_frame *reduce_frame(const rg_frame *frame, frame_test *fails, void *context, rg_error *error);

#endif
