#include "piglit/words.h"

#include "raster/bits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool rg_piglit_integer(const char *word, int64_t *value)
{
    char *end;
    *value = strtoll(word, &end, 0);
    return end != word && (!*end || strcasecmp(end, "u") == 0) && *value >= INT32_MIN && *value <= UINT32_MAX;
}

bool rg_piglit_float(const char *word, float *value)
{
    int64_t bits;
    if (strncasecmp(word, "0x", 2) == 0 && rg_piglit_integer(word, &bits)) {
        *value = rg_float_of((uint32_t)bits);
        return true;
    }
    char *end;
    *value = rg_float_of(rg_canonical(rg_bits_of(strtof(word, &end))));
    return end != word && (!*end || strcasecmp(end, "f") == 0);
}

int rg_piglit_choice(const char *word, const char *const *choices)
{
    for (int i = 0; choices[i]; i++)
        if (strcmp(word, choices[i]) == 0)
            return i;
    return -1;
}

static bool take_number(const char *word, bool is_whole, rg_piglit_arguments *arguments)
{
    float value;
    if (!rg_piglit_float(word, &value) || !rg_is_finite(value))
        return false;
    arguments->numbers[arguments->number_count++] = value;
    return !is_whole || (value >= 0 && value <= 0x1p24F && value == (float)(uint32_t)value);
}

static bool looks_like_a_number(const char *word)
{
    float value;
    return strchr("+-.0123456789", *word) || rg_piglit_float(word, &value);
}

/* A word that is added before the first number makes another command, as in "draw rect patch". */
static bool is_added_word(const char *word, size_t words_left, const char *form)
{
    size_t places = 1;
    for (; *form; form++)
        places += *form == ' ' && form[1] != '*';
    return words_left != places && !looks_like_a_number(word);
}

rg_piglit_match rg_piglit_match_form(const rg_piglit_script *script, rg_piglit_line line, const char *form,
                                     rg_piglit_arguments *arguments)
{
    const char *const *word = script->words.items + line.first_word, *const *end = word + line.word_count;
    *arguments = (rg_piglit_arguments){.line = line.number};
    const char **name = arguments->names;
    for (size_t length; *form; form += length + (form[length] == ' '), word++) {
        length = strcspn(form, " ");
        if (*form == '*') {
            arguments->rest = word;
            arguments->rest_count = (uint32_t)(end - word);
            return RG_PIGLIT_MATCH;
        }
        if (word == end)
            return strchr("%#$", *form) ? RG_PIGLIT_MALFORMED : RG_PIGLIT_OTHER_FORM;
        if (*form == '$') {
            *name++ = *word;
        } else if (*form == '%' || *form == '#') {
            bool is_first = arguments->number_count == 0;
            if (!take_number(*word, *form == '#', arguments))
                return is_first && is_added_word(*word, (size_t)(end - word), form) ? RG_PIGLIT_OTHER_FORM
                                                                                    : RG_PIGLIT_MALFORMED;
        } else if (strlen(*word) != length || strncmp(*word, form, length) != 0) {
            return RG_PIGLIT_OTHER_FORM;
        }
    }
    if (word == end)
        return RG_PIGLIT_MATCH;
    return looks_like_a_number(*word) ? RG_PIGLIT_MALFORMED : RG_PIGLIT_OTHER_FORM;
}

rg_piglit_quote rg_piglit_quote_line(const rg_piglit_script *script, rg_piglit_line line)
{
    rg_piglit_quote quote = {""};
    size_t length = 0;
    for (uint32_t i = 0; i < line.word_count && length < sizeof quote.text; i++)
        length += (size_t)snprintf(quote.text + length, sizeof quote.text - length, "%s%s", i ? " " : "",
                                   script->words.items[line.first_word + i]);
    return quote;
}
