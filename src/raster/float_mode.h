/* Every entry point that computes with floats brackets its work with these: the caller, or a library
   built with fast-math, may have changed the rounding, flushed denormals or unmasked traps. */
#ifndef RG_RASTER_FLOAT_MODE_H
#define RG_RASTER_FLOAT_MODE_H

#include <fenv.h>

static inline void rg_float_mode_enter(fenv_t *callers)
{
    fegetenv(callers);
    fesetenv(FE_DFL_ENV);
}

static inline void rg_float_mode_leave(const fenv_t *callers)
{
    fesetenv(callers);
}

#endif
