#include "os/texts.h"

#include <search.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void rg_texts_add(rg_texts *list, const char *text)
{
    rg_need_push(list, rg_need_copy(text));
}

void rg_texts_format(rg_texts *list, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    rg_need_push(list, rg_need(vasprintf(&text, format, arguments) < 0 ? NULL : text));
    va_end(arguments);
}

rg_texts rg_texts_copy(const rg_texts *list)
{
    rg_texts copy = {0};
    for (size_t i = 0; i < list->count; i++)
        rg_texts_add(&copy, list->items[i]);
    return copy;
}

void rg_texts_free(rg_texts *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (rg_texts){0};
}

static int by_text(const void *first, const void *second)
{
    return strcmp(first, second);
}

bool rg_text_set_add(rg_text_set *set, const char *text)
{
    if (rg_text_set_has(set, text))
        return false;
    rg_need(tsearch(rg_need_copy(text), &set->tree, by_text));
    return true;
}

bool rg_text_set_has(const rg_text_set *set, const char *text)
{
    return tfind(text, &set->tree, by_text);
}

void rg_text_set_free(rg_text_set *set)
{
    tdestroy(set->tree, free);
    set->tree = NULL;
}
