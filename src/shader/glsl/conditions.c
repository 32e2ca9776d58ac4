/* The expressions of #if, #elif and #line, in 32 bits that wrap. */
#include "shader/glsl/translation.h"

#include <stdlib.h>

typedef struct {
    rg_expander expander;
    const rg_token *directive;
    rg_token next;
    bool is_skipped; /* by && or ||, so that it may divide by zero */
} parser;

static void advance(parser *p)
{
    p->next = rg_expander_next(&p->expander);
}

static _Noreturn void refuse(const parser *p)
{
    rg_translation *t = p->expander.t;
    if (p->next.word->kind == RG_WORD_END)
        rg_glsl_fail(t, p->directive->line, "the expression of this #%s is unfinished",
                     p->directive->word->text);
    rg_glsl_fail(t, p->directive->line, "unexpected '%s' in #%s", p->next.word->text,
                 p->directive->word->text);
}

static int32_t read_defined(parser *p)
{
    p->next = rg_expander_next_unexpanded(&p->expander);
    bool has_brackets = rg_token_is(&p->next, "(");
    if (has_brackets)
        p->next = rg_expander_next_unexpanded(&p->expander);
    if (!rg_token_is_name(&p->next))
        refuse(p);
    bool is_defined = rg_macro_is_defined(p->next.word);
    if (has_brackets) {
        p->next = rg_expander_next_unexpanded(&p->expander);
        if (!rg_token_is(&p->next, ")"))
            refuse(p);
    }
    return is_defined;
}

static int32_t read_number(const parser *p)
{
    char *end = NULL;
    unsigned long long value = strtoull(p->next.word->text, &end, 0);
    if (value > UINT32_MAX || end[*end == 'u' || *end == 'U'])
        refuse(p);
    return (int32_t)value;
}

static int32_t read_binary(parser *p, size_t level);

static int32_t read_operand(parser *p)
{
    int32_t value = 0; /* of a name that is no macro */
    char mark = p->next.word->text[0];
    rg_glsl_enter(p->expander.t);
    if (rg_token_among(&p->next, "+ - ~ !")) {
        advance(p);
        uint32_t bits = (uint32_t)read_operand(p);
        value = (int32_t)(mark == '+' ? bits : mark == '-' ? 0 - bits : mark == '~' ? ~bits : !bits);
    } else {
        if (mark == '(') {
            advance(p);
            value = read_binary(p, 0);
            if (!rg_token_is(&p->next, ")"))
                refuse(p);
        } else if (rg_token_is(&p->next, "defined")) {
            value = read_defined(p);
        } else if (p->next.word->kind == RG_WORD_NUMBER) {
            value = read_number(p);
        } else if (!rg_token_is_name(&p->next)) {
            refuse(p);
        }
        advance(p);
    }
    rg_glsl_leave(p->expander.t);
    return value;
}

static int64_t apply(const parser *p, const char *op, int64_t a, int64_t b)
{
    bool is_doubled = op[1] == op[0];
    switch (op[0]) {
    case '|': return is_doubled ? a || b : a | b;
    case '&': return is_doubled ? a && b : a & b;
    case '^': return a ^ b;
    case '=': return a == b;
    case '!': return a != b;
    case '<': return is_doubled ? a * ((int64_t)1 << (b & 31)) : op[1] ? a <= b : a < b;
    case '>': return is_doubled ? a >> (b & 31) : op[1] ? a >= b : a > b;
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    default:
        if (b == 0 && !p->is_skipped)
            rg_glsl_fail(p->expander.t, p->directive->line, "this #%s divides by zero",
                         p->directive->word->text);
        return b == 0 ? 0 : op[0] == '/' ? a / b : a % b;
    }
}

static int32_t read_binary(parser *p, size_t level)
{
    static const char *const levels[] = {"||",    "&&",        "|",     "^",   "&",
                                         "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};
    if (level == sizeof levels / sizeof *levels)
        return read_operand(p);
    int32_t value = read_binary(p, level + 1);
    while (rg_token_among(&p->next, levels[level])) {
        const char *op = p->next.word->text;
        bool was_skipped = p->is_skipped;
        p->is_skipped |= (level == 0 && value) || (level == 1 && !value);
        advance(p);
        int32_t right = read_binary(p, level + 1);
        p->is_skipped = was_skipped;
        value = (int32_t)(uint32_t)apply(p, op, value, right);
    }
    return value;
}

uint32_t rg_glsl_evaluate(const rg_expander *outer, const rg_token *directive, rg_token_span span,
                          int32_t *values, uint32_t most)
{
    parser p = {.expander = rg_expander_of(outer, span), .directive = directive};
    uint32_t count = 0;
    advance(&p);
    do
        values[count++] = read_binary(&p, 0);
    while (count < most && p.next.word->kind != RG_WORD_END);
    if (p.next.word->kind != RG_WORD_END)
        refuse(&p);
    return count;
}
