/* The statements, words and numbers of OBJ and MTL text. */
#include "maths/maths.h"
#include "model/obj.h"

#include <string.h>

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\f';
}

static bool ends_line(char c)
{
    return c == '\n' || c == '\r' || c == '\0';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static void skip_space(rg_obj_cursor *cursor)
{
    for (const char *at = cursor->at; *at && (is_blank(*at) || ends_line(*at)); cursor->at = ++at)
        cursor->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
}

bool rg_obj_next_statement(rg_obj_cursor *cursor)
{
    if (cursor->keyword.text && !ends_line(*cursor->at))
        cursor->at += strcspn(cursor->at, "\r\n");
    skip_space(cursor);
    const char *start = cursor->at;
    while (!is_blank(*cursor->at) && !ends_line(*cursor->at))
        cursor->at++;
    cursor->keyword = (rg_span){start, (size_t)(cursor->at - start)};
    return *start != '\0';
}

bool rg_span_is(rg_span span, const char *word)
{
    size_t i = 0;
    while (i < span.length && word[i] && (span.text[i] | ('a' ^ 'A')) == (word[i] | ('a' ^ 'A')))
        i++;
    return i == span.length && !word[i];
}

rg_span rg_obj_word(rg_obj_cursor *cursor)
{
    while (is_blank(*cursor->at) || *cursor->at == '\\')
        if (*cursor->at++ == '\\')
            skip_space(cursor);
    const char *start = cursor->at, *end = start;
    /* Microsoft's C library writes NaN as 1.#IND or 1.#QNAN, and infinity as 1.#INF. */
    while (!is_blank(*end) && !ends_line(*end) && *end != '\\' &&
           (*end != '#' || (end > start && end[-1] == '.' && (end[1] == 'I' || end[1] == 'Q'))))
        end++;
    cursor->at = end;
    return (rg_span){start, (size_t)(end - start)};
}

static rg_span trimmed(const char *start, const char *end)
{
    while (end > start && is_blank(end[-1]))
        end--;
    return (rg_span){start, (size_t)(end - start)};
}

rg_span rg_obj_rest(const rg_obj_cursor *cursor)
{
    const char *start = cursor->at + strspn(cursor->at, " \t");
    return trimmed(start, start + strcspn(start, "\r\n"));
}

rg_span rg_obj_without_comment(rg_span name)
{
    for (size_t i = 1; i < name.length; i++)
        if (name.text[i] == '#' && is_blank(name.text[i - 1]))
            return trimmed(name.text, name.text + i);
    return name;
}

static double read_digits(const char **at)
{
    double value = 0;
    for (; is_digit(**at); ++*at)
        value = value * 10 + (**at - '0');
    return value;
}

static double read_fraction(const char **at)
{
    static const double units[] = {1,    1e-1, 1e-2,  1e-3,  1e-4,  1e-5,  1e-6,  1e-7,
                                   1e-8, 1e-9, 1e-10, 1e-11, 1e-12, 1e-13, 1e-14, 1e-15};
    int64_t digits = 0;
    size_t count = 0;
    for (; is_digit(**at); ++*at) {
        if (count + 1 < sizeof units / sizeof *units) {
            digits = digits * 10 + (**at - '0');
            count++;
        }
    }
    return (double)digits * units[count];
}

static double power_of_ten(double exponent)
{
    static const double exact[] = {1,   1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7, 1e8,
                                   1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16};
    if (fabs(exponent) > 16)
        return rg_pow(10, exponent);
    return exponent < 0 ? 1 / exact[(int)-exponent] : exact[(int)exponent];
}

/* The whole part, the fraction and the power of ten are each rounded to a float before they are combined.
   Released pixels depend on that. */
bool rg_obj_parse_number(rg_span word, rg_obj_number *number)
{
    const char *at = word.text;
    bool negative = *at == '-';
    at += *at == '-' || *at == '+';
    *number = (rg_obj_number){NAN, NAN};
    if (!word.length)
        return false;
    if (!is_digit(*at) && !((*at == '.' || *at == ',') && is_digit(at[1])))
        return strncasecmp(at, "nan", 3) == 0 || strncasecmp(at, "inf", 3) == 0;
    double whole = read_digits(&at), fraction = 0;
    if (*at == '.' || (*at == ',' && is_digit(at[1]))) {
        at++;
        fraction = read_fraction(&at);
    }
    if (*at == '#' && at < word.text + word.length)
        return true;
    *number = (rg_obj_number){(float)whole + (float)fraction, whole + fraction};
    if (*at == 'e' || *at == 'E') {
        double sign = at[1] == '-' ? -1 : 1;
        at += 1 + (at[1] == '-' || at[1] == '+');
        double power = power_of_ten(sign * read_digits(&at));
        *number = (rg_obj_number){number->rounded * (float)power, number->precise * power};
        if (!isfinite(number->rounded))
            number->rounded = (float)number->precise;
    }
    if (negative)
        *number = (rg_obj_number){-number->rounded, -number->precise};
    return true;
}

bool rg_obj_numbers(rg_import *import, rg_obj_cursor *cursor, size_t least, size_t most,
                    rg_obj_number *numbers, size_t *count)
{
    rg_span word = {0};
    for (*count = 0; *count < most; ++*count) {
        rg_obj_number number;
        word = rg_obj_word(cursor);
        if (!rg_obj_parse_number(word, &number))
            break;
        numbers[*count] = number;
    }
    if (*count >= least)
        return true;
    if (word.length)
        return rg_import_fail(import, "'%.*s' is not a number", word.length > 40 ? 40 : (int)word.length,
                              word.text);
    return rg_import_fail(import, "%.*s needs %zu number%s, but has %zu", (int)cursor->keyword.length,
                          cursor->keyword.text, least, least == 1 ? "" : "s", *count);
}
