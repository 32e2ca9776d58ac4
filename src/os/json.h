/* Short forms for Jansson. */
#ifndef RG_OS_JSON_H
#define RG_OS_JSON_H

#include "os/need.h"

#include <jansson.h>

/* From here on, Jansson's allocations go through rg_need, so that building JSON cannot fail. */
void rg_need_json_memory(void);

bool rg_is_utf8(const char *text);
/* A copy, to be freed, with \xe9 and the like for bytes that are not UTF-8, so that names stay distinct. */
char *rg_as_utf8(const char *text);
/* Undoes that. */
char *rg_from_utf8(const char *text);

/* A JSON string, escaped in that way; JSON null for NULL. */
json_t *rg_json_text(const char *text);
#define rg_json_format(...) rg_json_take_text(rg_need_text(__VA_ARGS__))
json_t *rg_json_take_text(char *text);

/* NULL unless the field is a string. */
const char *rg_text_field(const json_t *object, const char *key);
bool rg_field_is(const json_t *object, const char *key, const char *text);
json_int_t rg_integer_field(const json_t *object, const char *key);

#endif
