/* Moves typed fields into JSON or out of it, so that one description of a record both writes and reads it.
   A key of NULL means the next element of a list. Reading leaves a field at zero if it is absent or null. */
#ifndef RG_RESULTS_CODER_H
#define RG_RESULTS_CODER_H

#include "os/json.h"
#include "os/texts.h"

typedef struct {
    json_t *parent;  /* an object or a list; NULL while reading one that is absent */
    const char *key; /* under which `parent` stands */
    size_t next;
    bool reading;
    const char **misfit; /* receives the key of the first field that has the wrong type or value */
} rg_coder;

typedef void rg_item_coder(rg_coder *coder, const char *key, void *item);

rg_coder rg_code_object(rg_coder *coder, const char *key);
rg_coder rg_code_tuple(rg_coder *coder, const char *key);
/* For a field that may be null. Returns `*present`, which reading sets; if true, code the field next. */
bool rg_code_presence(rg_coder *coder, const char *key, bool *present);

void rg_code_text(rg_coder *coder, const char *key, char **text);
void rg_code_number(rg_coder *coder, const char *key, uint32_t *number);
void rg_code_numbers(rg_coder *coder, const char *key, uint32_t *numbers, size_t count);
void rg_code_real(rg_coder *coder, const char *key, double *number);
void rg_code_flag(rg_coder *coder, const char *key, bool *flag);
/* An enum by its name. One that `names` lacks reads as 0, and is a misfit unless names[0] is NULL. */
void rg_code_name(rg_coder *coder, const char *key, unsigned *value, const char *const *names, size_t count);
void rg_code_texts(rg_coder *coder, const char *key, rg_texts *texts);

/* `list` points to an RG_ARRAY. */
#define rg_code_list(coder, key, list, code_item)                                                            \
    rg_code_items(coder, key, &(list)->items, &(list)->count, &(list)->capacity,                             \
                  sizeof(__typeof__(*(list)->items)), code_item)
void rg_code_items(rg_coder *coder, const char *key, void *items, size_t *count, size_t *capacity,
                   size_t item_size, rg_item_coder *code_item);

/* While reading, notes a misfit unless `sound`. */
void rg_code_require(rg_coder *coder, const char *key, bool sound);

#endif
