/* Memory for names, messages and JSON. When it runs out the process says so and ends with status 2,
   which loses nothing, since files are written atomically. Pictures and frames fail with rg_error. */
#ifndef RG_GATE_NEED_H
#define RG_GATE_NEED_H

#include "os/text.h"

#include <jansson.h>

enum { RG_OUT_OF_MEMORY_STATUS = 2 };

/* Returns `block` unless it is NULL. */
void *rg_need(void *block) __attribute__((returns_nonnull));
/* Makes room for one more item in an array that has only ever been grown by this function. */
void *rg_need_room(void *items, size_t count, size_t item_size) __attribute__((returns_nonnull));
/* From here on, Jansson's allocations behave in the same way. */
void rg_need_json_memory(void);

#define rg_need_text(...) ((char *)rg_need(rg_format(__VA_ARGS__)))

/* A JSON string, with '?' for the high bytes of text that is not UTF-8; JSON null for NULL. */
json_t *rg_json_text(const char *text);
#define rg_json_format(...) rg_json_take_text(rg_need_text(__VA_ARGS__))
json_t *rg_json_take_text(char *text);

/* NULL unless the field is a string. */
const char *rg_text_field(const json_t *object, const char *key);
bool rg_field_is(const json_t *object, const char *key, const char *text);
json_int_t rg_integer_field(const json_t *object, const char *key);

#endif
