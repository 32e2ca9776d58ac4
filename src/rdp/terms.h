/* Integer formulas that become a lane program.

   A term is emitted only when something needs it, operands first. So formulas may nest, whatever order the
   compiler evaluates arguments in, and a mode pays only for what it uses. Each term knows its range, which
   removes most of the hardware's wrapping and clamping. A condition is -1 or 0. */
#ifndef RG_RDP_TERMS_H
#define RG_RDP_TERMS_H

#include "raster/array.h"
#include "raster/program.h"

enum { RG_RDP_MOST_WORDS = 192, RG_RDP_PLANE_WORDS = 6 };

/* The front end's words that a program reads, in the order in which it wants them. */
typedef struct {
    uint32_t count;
    uint8_t numbers[RG_RDP_MOST_WORDS];
} rg_rdp_word_list;

typedef struct {
    rg_builder *builder;
    RG_ARRAY(struct rg_term_node) nodes;
    rg_rdp_word_list *uniforms, *primitive_words; /* without them, words keep their numbers */
    uint32_t first_uniform;
} rg_terms;

/* Without `terms` it is the constant `least`. */
typedef struct {
    rg_terms *terms;
    uint32_t node;
    int32_t least, most;
} term;

void rg_terms_free(rg_terms *terms);

term rg_term(rg_op op, uint32_t immediate, term a, term b, term c);
/* An input, or a read at `a` and `b`. RG_OP_UNIFORM and RG_OP_PRIMITIVE take the number of a word, and
   RG_OP_PLANE that of the first of six which nothing else reads. */
term rg_term_read(rg_terms *terms, rg_op op, uint32_t immediate, term a, term b);
/* Stands for a value that was emitted by other means. */
term rg_term_of(rg_terms *terms, rg_value value);
rg_value rg_term_emit(rg_terms *terms, term x);
void rg_term_output(rg_terms *terms, uint32_t output, term x);
/* Emits it now, with a name for `explain`. raster/file_labels.h says how names must show their types. */
term rg_term_note(term x, rg_value_type type, const char *label);

static inline term K(int32_t value)
{
    return (term){NULL, 0, value, value};
}

static inline term truth(bool holds)
{
    return K(-holds);
}

static inline bool lies_in(term x, int32_t least, int32_t most)
{
    return x.least >= least && x.most <= most;
}

static inline bool is_same(term a, term b)
{
    return a.terms == b.terms && (a.terms ? a.node == b.node : a.least == b.least);
}

/* A promise about its range. */
static inline term within(term x, int32_t least, int32_t most)
{
    if (x.terms) {
        x.least = x.least > least ? x.least : least;
        x.most = x.most < most ? x.most : most;
    }
    return x;
}

static inline term input(rg_terms *terms, rg_op op, uint32_t immediate)
{
    return rg_term_read(terms, op, immediate, K(0), K(0));
}

static inline term apply(rg_op op, term a, term b)
{
    return rg_term(op, 0, a, b, K(0));
}

#define RG_TERM_OPERATOR(name, op)                                                                           \
    static inline term name(term a, term b)                                                                  \
    {                                                                                                        \
        return apply(op, a, b);                                                                              \
    }

RG_TERM_OPERATOR(add, RG_OP_ADD)
RG_TERM_OPERATOR(sub, RG_OP_SUB)
RG_TERM_OPERATOR(mul, RG_OP_MUL)
RG_TERM_OPERATOR(both, RG_OP_AND)
RG_TERM_OPERATOR(either, RG_OP_OR)
RG_TERM_OPERATOR(flipped, RG_OP_XOR)
RG_TERM_OPERATOR(up_by, RG_OP_SHL)
RG_TERM_OPERATOR(down_by, RG_OP_SAR)
RG_TERM_OPERATOR(lesser, RG_OP_SMIN)
RG_TERM_OPERATOR(greater, RG_OP_SMAX)
RG_TERM_OPERATOR(below, RG_OP_SLT)
RG_TERM_OPERATOR(equal, RG_OP_EQ)

static inline term inverse(term x)
{
    return flipped(x, K(-1));
}

static inline term unless(term x, term condition)
{
    return both(x, inverse(condition));
}

static inline term choose(term condition, term yes, term no)
{
    return rg_term(RG_OP_SELECT, 0, condition, yes, no);
}

static inline term plus(term x, int32_t amount)
{
    return add(x, K(amount));
}

static inline term masked(term x, int32_t mask)
{
    return both(x, K(mask));
}

static inline term up(term x, int32_t bits)
{
    return up_by(x, K(bits));
}

static inline term down(term x, int32_t bits)
{
    return down_by(x, K(bits));
}

static inline term bits_at(term x, int32_t lowest, int32_t count)
{
    if (lowest + count == 32)
        return within(apply(RG_OP_SHR, x, K(lowest)), 0, (1 << count) - 1);
    return masked(down(x, lowest), (1 << count) - 1);
}

/* The low bits, read as signed. */
static inline term signed_bits(term x, int32_t count)
{
    int32_t half = 1 << (count - 1);
    return lies_in(x, -half, half - 1) ? x : down(up(x, 32 - count), 32 - count);
}

static inline term clamped(term x, term least, term most)
{
    return lesser(greater(x, least), most);
}

/* Of a number below 2^24, which a float holds exactly; 0 for 0. */
static inline term log2_of(term x)
{
    term bits = apply(RG_OP_INT_TO_FLOAT, greater(x, K(1)), K(0));
    return within(plus(down(bits, 23), -127), 0, 23);
}

/* A small integer, which reads well without a type. */
static inline term note(term x, const char *label)
{
    return rg_term_note(x, RG_TYPE_UNKNOWN, label);
}

static inline term note_whether(term condition, const char *label)
{
    return rg_term_note(condition, RG_TYPE_BOOL, label);
}

#endif
