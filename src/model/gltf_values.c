/* Reading the values of a glTF document. */
#include "model/gltf.h"

static bool is_size(const json_t *value)
{
    double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number <= UINT32_MAX && number == floor(number);
}

json_t *rg_gltf_item(const json_t *document, const char *kind, const json_t *index)
{
    if (!is_size(index))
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

const json_t *rg_gltf_extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}

bool rg_gltf_expect(rg_gltf *gltf, const json_t *object, const char *key, json_type type)
{
    const json_t *value = json_object_get(object, key);
    return !value || json_typeof(value) == type ||
           rg_import_fail(gltf->import, "\"%s\" must be %s", key,
                          type == JSON_ARRAY ? "a list" : "an object");
}

bool rg_gltf_size(rg_gltf *gltf, const json_t *object, const char *key, size_t *size)
{
    const json_t *value = json_object_get(object, key);
    *size = is_size(value) ? (size_t)json_number_value(value) : 0;
    return !value || is_size(value) ||
           rg_import_fail(gltf->import, "\"%s\" must be a whole number from 0 to %u", key, UINT32_MAX);
}

bool rg_gltf_follow(rg_gltf *gltf, const json_t *object, const char *key, const char *kind,
                    const json_t **item, size_t *number)
{
    size_t index;
    *item = rg_gltf_item(gltf->document, kind, json_object_get(object, key));
    if (!rg_gltf_size(gltf, object, key, &index))
        return false;
    if (number)
        *number = index;
    return !json_object_get(object, key) || json_is_object(*item) ||
           rg_import_fail(gltf->import, "\"%s\" is %zu, but \"%s\" has no such entry", key, index, kind);
}
