/* Lists and sets of strings. Both start from zero and own their strings; see need.h for their memory. */
#ifndef RG_OS_TEXTS_H
#define RG_OS_TEXTS_H

#include "os/need.h"

typedef RG_ARRAY(char *) rg_texts;

void rg_texts_add(rg_texts *list, const char *text);
void rg_texts_format(rg_texts *list, const char *format, ...) __attribute__((format(printf, 2, 3)));
rg_texts rg_texts_copy(const rg_texts *list);
void rg_texts_free(rg_texts *list);

typedef struct {
    void *tree;
} rg_text_set;

/* Returns whether the text is new. */
bool rg_text_set_add(rg_text_set *set, const char *text);
bool rg_text_set_has(const rg_text_set *set, const char *text);
void rg_text_set_free(rg_text_set *set);

#endif
