/* The warnings of a model, and its budget of work. */
#include "model/import.h"

#include "os/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void rg_import_warn(rg_import *import, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    char *warning = rg_format("%s: %s", import->path, text);
    bool is_new = warning && import->warning_count < RG_MAX_MODEL_WARNINGS;
    for (size_t i = 0; is_new && i < import->warning_count; i++)
        is_new = strcmp(warning, import->warnings[i]) != 0;
    if (is_new)
        import->warnings[import->warning_count++] = warning;
    else
        free(warning);
}

const char *rg_model_next_warning(rg_model *model)
{
    rg_import *import = model->import;
    return import->warnings_taken < import->warning_count ? import->warnings[import->warnings_taken++] : NULL;
}

void rg_import_note_unlit(rg_import *import, const char *what)
{
    char *list = import->unlit_features;
    size_t length = strlen(list);
    if (!strstr(list, what))
        (void)snprintf(list + length, sizeof import->unlit_features - length, "%s%s", length ? ", " : "",
                       what);
}

void rg_model_warn_of_lighting(const rg_model *model)
{
    if (model->import->unlit_features[0])
        rg_import_warn(model->import, "the lighting ignores %s", model->import->unlit_features);
}

bool rg_import_spend(rg_import *import, uint64_t steps)
{
    uint64_t limit = (uint64_t)import->options.size_limit * RG_MODEL_STEPS_PER_SIZE;
    import->steps += steps;
    return import->steps <= limit ||
           rg_fail(import->error, RG_ERROR_LIMIT, "it takes more than the limit of %" PRIu64 " steps of work",
                   limit);
}
