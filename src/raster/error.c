#include "raster/error.h"

#include <stdarg.h>
#include <stdio.h>

bool rg_fail(rg_error *error, rg_error_code code, const char *format, ...)
{
    rg_error fresh = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
    return false;
}
