/* How every part of rastergate reports a failure. A caller that wants no reason may pass a NULL error. */
#ifndef RG_RASTER_ERROR_H
#define RG_RASTER_ERROR_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    RG_OK,
    RG_ERROR_INPUT,       /* malformed or contradictory input */
    RG_ERROR_LIMIT,       /* well formed, but past a stated limit */
    RG_ERROR_MEMORY,      /* an allocation failed */
    RG_ERROR_SYSTEM,      /* a file, thread or process could not be used */
    RG_ERROR_UNAVAILABLE, /* the pipeline or feature cannot run here */
} rg_error_code;

typedef struct {
    rg_error_code code;
    char message[2048];
} rg_error;

/* Fills `error` and returns false, so that a caller can `return rg_fail(...)`. The arguments may
   include error->message itself. */
bool rg_fail(rg_error *error, rg_error_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Puts a place and ": " before the message of an error that is already filled, and returns false. */
bool rg_fail_in(rg_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Passes on a failure that was kept, and returns false. */
bool rg_fail_with(rg_error *error, const rg_error *cause);

/* Fails with RG_ERROR_LIMIT if there are more than `limit` of `what`. */
bool rg_within_limit(uint64_t count, uint64_t limit, const char *what, rg_error *error);

static inline bool rg_fail_memory(rg_error *error)
{
    rg_fail(error, RG_ERROR_MEMORY, "out of memory");
    return false;
}

#ifdef __cplusplus
}
#endif

#endif
