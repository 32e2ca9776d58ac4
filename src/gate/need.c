#include "gate/need.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void *rg_need(void *block)
{
    if (block)
        return block;
    fputs("rastergate: out of memory\n", stderr);
    _exit(RG_OUT_OF_MEMORY_STATUS);
}

/* The capacity is always the next power of two, so it needs no field of its own. */
void *rg_need_room(void *items, size_t count, size_t item_size)
{
    bool full = (count & (count - 1)) == 0;
    return rg_need(full ? reallocarray(items, count ? 2 * count : 1, item_size) : items);
}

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
