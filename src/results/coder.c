#include "results/coder.h"

#include <string.h>

void rg_code_require(rg_coder *coder, const char *key, bool sound)
{
    if (coder->reading && !sound && !*coder->misfit)
        *coder->misfit = key ? key : coder->key;
}

static json_t *put(rg_coder *coder, const char *key, json_t *value)
{
    if (key)
        json_object_set_new(coder->parent, key, value);
    else
        json_array_append_new(coder->parent, value);
    return value;
}

static json_t *get(rg_coder *coder, const char *key)
{
    json_t *value = key ? json_object_get(coder->parent, key) : json_array_get(coder->parent, coder->next++);
    return json_is_null(value) ? NULL : value;
}

static json_t *get_typed(rg_coder *coder, const char *key, json_type type)
{
    json_t *value = get(coder, key);
    bool fits = !value || json_typeof(value) == type;
    rg_code_require(coder, key, fits);
    return fits ? value : NULL;
}

static rg_coder enter(rg_coder *coder, const char *key, json_type type)
{
    json_t *inner = coder->reading ? get_typed(coder, key, type)
                                   : put(coder, key, type == JSON_OBJECT ? json_object() : json_array());
    return (rg_coder){
        .parent = inner, .key = key ? key : coder->key, .reading = coder->reading, .misfit = coder->misfit};
}

rg_coder rg_code_object(rg_coder *coder, const char *key)
{
    return enter(coder, key, JSON_OBJECT);
}

rg_coder rg_code_tuple(rg_coder *coder, const char *key)
{
    return enter(coder, key, JSON_ARRAY);
}

bool rg_code_presence(rg_coder *coder, const char *key, bool *present)
{
    if (coder->reading)
        *present = get(coder, key);
    else if (!*present)
        put(coder, key, json_null());
    return *present;
}

void rg_code_text(rg_coder *coder, const char *key, char **text)
{
    if (coder->reading)
        *text = rg_need_copy(json_string_value(get_typed(coder, key, JSON_STRING)));
    else
        put(coder, key, rg_json_text(*text));
}

void rg_code_number(rg_coder *coder, const char *key, uint32_t *number)
{
    if (coder->reading) {
        json_int_t value = json_integer_value(get_typed(coder, key, JSON_INTEGER));
        rg_code_require(coder, key, value >= 0 && value <= UINT32_MAX);
        *number = (uint32_t)value;
    } else {
        put(coder, key, json_integer(*number));
    }
}

void rg_code_numbers(rg_coder *coder, const char *key, uint32_t *numbers, size_t count)
{
    rg_coder tuple = rg_code_tuple(coder, key);
    for (size_t i = 0; i < count; i++)
        rg_code_number(&tuple, NULL, &numbers[i]);
}

void rg_code_real(rg_coder *coder, const char *key, double *number)
{
    if (coder->reading) {
        const json_t *value = get(coder, key);
        rg_code_require(coder, key, !value || json_is_number(value));
        *number = json_number_value(value);
    } else {
        put(coder, key, json_real(*number));
    }
}

void rg_code_flag(rg_coder *coder, const char *key, bool *flag)
{
    if (coder->reading) {
        const json_t *value = get(coder, key);
        rg_code_require(coder, key, !value || json_is_boolean(value));
        *flag = json_is_true(value);
    } else {
        put(coder, key, json_boolean(*flag));
    }
}

void rg_code_name(rg_coder *coder, const char *key, unsigned *value, const char *const *names, size_t count)
{
    if (!coder->reading) {
        put(coder, key, rg_json_text(names[*value]));
        return;
    }
    const char *name = json_string_value(get_typed(coder, key, JSON_STRING));
    for (*value = 0; name && *value < count; ++*value)
        if (names[*value] && strcmp(names[*value], name) == 0)
            return;
    *value = 0;
    rg_code_require(coder, key, !names[0]);
}

void rg_code_items(rg_coder *coder, const char *key, void *items, size_t *count, size_t *capacity,
                   size_t item_size, rg_item_coder *code_item)
{
    rg_coder list = rg_code_tuple(coder, key);
    size_t length = coder->reading ? json_array_size(list.parent) : *count;
    /* Item by item, so that a misfit ends the reading before a long list of junk has taken memory. */
    for (size_t i = 0; i < length && !(coder->reading && *coder->misfit); i++) {
        char *elements;
        rg_need(rg_array_reserve(items, capacity, i + 1, item_size) ? items : NULL);
        memcpy(&elements, items, sizeof elements);
        if (coder->reading)
            memset(elements + (*count)++ * item_size, 0, item_size);
        code_item(&list, NULL, elements + i * item_size);
    }
}

static void code_listed_text(rg_coder *coder, const char *key, void *item)
{
    char **text = item;
    rg_code_text(coder, key, text);
    rg_code_require(coder, key, *text);
}

void rg_code_texts(rg_coder *coder, const char *key, rg_texts *texts)
{
    rg_code_list(coder, key, texts, code_listed_text);
}
