/* Reading the words of a line. */
#ifndef RG_PIGLIT_WORDS_H
#define RG_PIGLIT_WORDS_H

#include "piglit/script.h"

enum { RG_PIGLIT_NUMBERS = 24 };

/* What the places of a form matched. */
typedef struct {
    uint32_t line;
    float numbers[RG_PIGLIT_NUMBERS];
    uint32_t number_count;
    const char *names[3];
    const char *const *rest;
    uint32_t rest_count;
} rg_piglit_arguments;

typedef enum {
    RG_PIGLIT_OTHER_FORM,
    RG_PIGLIT_MALFORMED, /* its words agree, but not its numbers */
    RG_PIGLIT_MATCH,
} rg_piglit_match;

/* A form is words between single blanks. Of those, % stands for a finite number, # for a whole one from 0 to
   2^24, $ for any word, and a last * for all remaining words. */
rg_piglit_match rg_piglit_match_form(const rg_piglit_script *script, rg_piglit_line line, const char *form,
                                     rg_piglit_arguments *arguments);

/* Infinity and NaN are numbers too, and one in hexadecimal gives the float's bits. */
bool rg_piglit_float(const char *word, float *value);
/* From -2^31 to 2^32 - 1, written as in C. */
bool rg_piglit_integer(const char *word, int64_t *value);

/* The place of `word` in a list that ends with NULL, or -1. */
int rg_piglit_choice(const char *word, const char *const *choices);

/* The start of a line, for messages. */
typedef struct {
    char text[96];
} rg_piglit_quote;

rg_piglit_quote rg_piglit_quote_line(const rg_piglit_script *script, rg_piglit_line line);

#endif
