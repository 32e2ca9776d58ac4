#include "raster/error.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

bool rg_fail(rg_error *error, rg_error_code code, const char *format, ...)
{
    rg_error fresh = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    return rg_fail_with(error, &fresh);
}

bool rg_fail_in(rg_error *error, const char *format, ...)
{
    if (!error)
        return false;
    char place[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    return rg_fail(error, error->code, "%s: %s", place, error->message);
}

bool rg_fail_with(rg_error *error, const rg_error *cause)
{
    if (error)
        *error = *cause;
    return false;
}

bool rg_within_limit(uint64_t count, uint64_t limit, const char *what, rg_error *error)
{
    return count <= limit || rg_fail(error, RG_ERROR_LIMIT, "%" PRIu64 " %s are past the limit of %" PRIu64,
                                     count, what, limit);
}
