#include "os/json.h"

#include <stdlib.h>
#include <string.h>

static void *allocate(size_t size)
{
    return rg_need(malloc(size));
}

void rg_need_json_memory(void)
{
    json_set_alloc_funcs(allocate, free);
}

json_t *rg_json_text(const char *text)
{
    return text ? rg_json_take_text(rg_need(strdup(text))) : json_null();
}

json_t *rg_json_take_text(char *text)
{
    json_t *string = json_string(text);
    if (!string) {
        for (char *byte = text; *byte; byte++)
            if ((unsigned char)*byte > 127)
                *byte = '?';
        string = json_string(text);
    }
    free(text);
    return string;
}

const char *rg_text_field(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

bool rg_field_is(const json_t *object, const char *key, const char *text)
{
    const char *value = rg_text_field(object, key);
    return value && strcmp(value, text) == 0;
}

json_int_t rg_integer_field(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}
