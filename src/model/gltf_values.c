/* Reading the values of a glTF document. */
#include "model/import.h"

json_t *rg_gltf_item(const json_t *document, const char *kind, const json_t *index)
{
    if (!json_is_number(index) || json_number_value(index) < 0 || json_number_value(index) > UINT32_MAX)
        return NULL;
    return json_array_get(json_object_get(document, kind), (size_t)json_number_value(index));
}

double rg_gltf_number(const json_t *object, const char *key, double absent)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : absent;
}

bool rg_gltf_numbers(rg_import *import, const json_t *object, const char *key, size_t count, double *values)
{
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; list && i < count; i++) {
        if (json_array_size(list) != count || !json_is_number(json_array_get(list, i)))
            return rg_fail(import->error, RG_ERROR_INPUT, "\"%s\" must be %zu numbers", key, count);
        values[i] = json_number_value(json_array_get(list, i));
    }
    return true;
}

const char *rg_gltf_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}
