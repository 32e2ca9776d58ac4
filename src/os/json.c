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

/* The bytes of the UTF-8 character at `text`, or 0 if there is none. */
static size_t character_length(const char *text)
{
    enum { LONGEST = 4 };
    for (size_t length = 1; length <= strnlen(text, LONGEST); length++) {
        json_t *character = json_stringn(text, length);
        if (character) {
            json_decref(character);
            return length;
        }
    }
    return 0;
}

bool rg_is_utf8(const char *text)
{
    json_t *string = json_string(text);
    bool valid = string;
    json_decref(string);
    return valid;
}

char *rg_as_utf8(const char *text)
{
    if (rg_is_utf8(text))
        return rg_need_copy(text);
    char *escaped = rg_need(malloc(strlen("\\xff") * strlen(text) + 1)), *end = escaped;
    while (*text) {
        size_t length = character_length(text);
        end = length ? mempcpy(end, text, length) : end + sprintf(end, "\\x%02x", (unsigned char)*text);
        text += length ? length : 1;
    }
    *end = '\0';
    return escaped;
}

char *rg_from_utf8(const char *text)
{
    char *bytes = rg_need(strdup(text)), *end = bytes;
    for (const char *at = text; *at; at++) {
        bool is_escape = rg_starts_with(at, "\\x") && strspn(at + 2, "89abcdef") >= 1 &&
                         strspn(at + 3, "0123456789abcdef") >= 1;
        *end++ = (char)(is_escape ? strtol((char[]){at[2], at[3], '\0'}, NULL, 16) : *at);
        at += is_escape ? 3 : 0;
    }
    *end = '\0';
    if (rg_is_utf8(bytes)) /* then nothing had been escaped */
        memcpy(bytes, text, strlen(text) + 1);
    return bytes;
}

json_t *rg_json_text(const char *text)
{
    if (!text)
        return json_null();
    json_t *string = json_string(text);
    if (!string) {
        char *escaped = rg_as_utf8(text);
        string = json_string(escaped);
        free(escaped);
    }
    return string;
}

json_t *rg_json_take_text(char *text)
{
    json_t *string = rg_json_text(text);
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
