/* Loading a model in the test's own process. */
#ifndef RG_TESTS_MODEL_LOADING_H
#define RG_TESTS_MODEL_LOADING_H

#include "model/model.h"
#include "support/support.h"

typedef struct {
    rg_model *model; /* NULL if it was refused */
    rg_frame *frame;
    rg_error error;
} loaded;

/* `name` counts from the scratch folder, unless it is absolute. */
loaded *try_to_load(const char *name, rg_model_options options);
loaded *load(const char *name);
const rg_mesh_desc *mesh_of(const loaded *result, size_t part);
/* All that are left, one on each line. */
const char *warnings_of(const loaded *result);

/* An attribute's values, or the indices, to four decimals and with blanks between them; "" if there are none.
 */
const char *values_of(const loaded *result, size_t part, const char *attribute);
const char *indices_of(const loaded *result, size_t part);

const char *replaced(const char *text, const char *part, const char *by);

#endif
