#include "rdp/terms.h"

#include "raster/bits.h"

#include <stdlib.h>

enum { OPERANDS = 3 };

typedef struct rg_term_node {
    rg_op op;
    uint32_t immediate;
    term operands[OPERANDS];
    rg_value value; /* once emitted */
} node;

typedef struct {
    int64_t least, most;
} range;

static const range any = {INT32_MIN, INT32_MAX};

static term add_node(rg_terms *terms, node added, range result)
{
    if (result.least < INT32_MIN || result.most > INT32_MAX)
        result = any;
    if (result.least == result.most)
        return K((int32_t)result.least);
    if (!rg_array_push(&terms->nodes, added)) {
        rg_emit(terms->builder, (rg_instruction){.op = RG_OP_COUNT}); /* makes the builder fail */
        return K(0);
    }
    return (term){terms, (uint32_t)terms->nodes.count - 1, (int32_t)result.least, (int32_t)result.most};
}

static range range_of_products(int64_t a, int64_t b, int64_t c, int64_t d)
{
    const int64_t products[] = {a * c, a * d, b * c, b * d};
    range result = {products[0], products[0]};
    for (size_t i = 1; i < 4; i++) {
        result.least = products[i] < result.least ? products[i] : result.least;
        result.most = products[i] > result.most ? products[i] : result.most;
    }
    return result;
}

/* The least number of the form 2^n - 1 that is at least `most`. */
static int64_t all_ones_to(int32_t most)
{
    return most ? UINT32_MAX >> __builtin_clz((uint32_t)most) : 0;
}

static range range_of_bits(rg_op op, term a, term b)
{
    if (op == RG_OP_AND && (a.least >= 0 || b.least >= 0))
        return (range){0, rg_min(a.least >= 0 ? a.most : INT32_MAX, b.least >= 0 ? b.most : INT32_MAX)};
    int64_t most = all_ones_to(rg_max(rg_max(rg_max(a.most, b.most), rg_max(~a.least, ~b.least)), 0));
    return (range){a.least < 0 || b.least < 0 ? ~most : 0, most};
}

static range range_of(rg_op op, term a, term b, term c)
{
    bool is_count = lies_in(b, 0, 31);
    switch (op) {
    case RG_OP_ADD: return (range){(int64_t)a.least + b.least, (int64_t)a.most + b.most};
    case RG_OP_SUB: return (range){(int64_t)a.least - b.most, (int64_t)a.most - b.least};
    case RG_OP_MUL: return range_of_products(a.least, a.most, b.least, b.most);
    case RG_OP_AND:
    case RG_OP_OR:
    case RG_OP_XOR: return range_of_bits(op, a, b);
    case RG_OP_SHL:
        return is_count ? range_of_products(a.least, a.most, INT64_C(1) << b.least, INT64_C(1) << b.most)
                        : any;
    case RG_OP_SAR:
        return is_count ? (range){rg_min(a.least >> b.least, a.least >> b.most),
                                  rg_max(a.most >> b.least, a.most >> b.most)}
                        : any;
    case RG_OP_SMIN: return (range){rg_min(a.least, b.least), rg_min(a.most, b.most)};
    case RG_OP_SMAX: return (range){rg_max(a.least, b.least), rg_max(a.most, b.most)};
    case RG_OP_SLT: return (range){-(a.least < b.most), -(a.most < b.least)};
    case RG_OP_EQ: return (range){-(a.least <= b.most && b.least <= a.most), 0};
    case RG_OP_SELECT: return (range){rg_min(b.least, c.least), rg_max(b.most, c.most)};
    default: return any;
    }
}

static bool is(term x, int32_t value)
{
    return !x.terms && x.least == value;
}

/* Whether the operation leaves `a` as it is. */
static bool keeps_first(rg_op op, term a, term b)
{
    switch (op) {
    case RG_OP_ADD:
    case RG_OP_SUB:
    case RG_OP_XOR:
    case RG_OP_SHL:
    case RG_OP_SHR:
    case RG_OP_SAR: return is(b, 0);
    case RG_OP_OR: return is(b, 0) || is(a, -1);
    case RG_OP_MUL: return is(b, 1);
    case RG_OP_AND:
        return is(b, -1) || (!b.terms && a.least >= 0 && (all_ones_to(a.most) & ~(int64_t)b.least) == 0);
    case RG_OP_SMIN: return a.most <= b.least;
    case RG_OP_SMAX: return a.least >= b.most;
    default: return false;
    }
}

static bool commutes(rg_op op)
{
    return op == RG_OP_ADD || op == RG_OP_MUL || op == RG_OP_AND || op == RG_OP_OR || op == RG_OP_XOR ||
           op == RG_OP_SMIN || op == RG_OP_SMAX;
}

term rg_term(rg_op op, uint32_t immediate, term a, term b, term c)
{
    rg_terms *terms = a.terms ? a.terms : b.terms ? b.terms : c.terms;
    if (!terms) {
        const uint32_t operands[RG_MAX_OPERANDS] = {(uint32_t)a.least, (uint32_t)b.least, (uint32_t)c.least};
        return K((int32_t)rg_op_evaluate(op, operands, immediate));
    }
    if (op == RG_OP_SELECT && (!a.terms || is_same(b, c)))
        return a.least < 0 ? b : c;
    if (op == RG_OP_SUB && is_same(a, b))
        return K(0);
    if (keeps_first(op, a, b))
        return a;
    if (commutes(op) && keeps_first(op, b, a))
        return b;
    return add_node(terms, (node){op, immediate, {a, b, c}, 0}, range_of(op, a, b, c));
}

term rg_term_read(rg_terms *terms, rg_op op, uint32_t immediate, term a, term b)
{
    return add_node(terms, (node){op, immediate, {a, b, K(0)}, 0}, any);
}

term rg_term_of(rg_terms *terms, rg_value value)
{
    return add_node(terms, (node){.op = RG_OP_CONSTANT, .value = value}, any);
}

static uint32_t place_in(rg_rdp_word_list *list, uint32_t number)
{
    uint32_t place = 0;
    while (place < list->count && list->numbers[place] != number)
        place++;
    list->numbers[place] = (uint8_t)number;
    list->count = rg_umax(list->count, place + 1);
    return place;
}

rg_value rg_term_emit(rg_terms *terms, term x)
{
    if (!x.terms)
        return rg_int(terms->builder, x.least);
    node *self = &terms->nodes.items[x.node];
    if (self->value)
        return self->value;
    rg_instruction instruction = {.op = self->op, .immediate = self->immediate};
    if (self->op == RG_OP_UNIFORM && terms->uniforms)
        instruction.immediate = terms->first_uniform + place_in(terms->uniforms, self->immediate);
    if (self->op == RG_OP_PRIMITIVE || self->op == RG_OP_PLANE)
        instruction.immediate = place_in(terms->primitive_words, self->immediate);
    for (uint32_t i = 1; self->op == RG_OP_PLANE && i < RG_RDP_PLANE_WORDS; i++)
        place_in(terms->primitive_words, self->immediate + i);
    for (uint32_t i = 0; i < rg_op_describe(self->op)->operand_count; i++)
        instruction.operands[i] = rg_term_emit(terms, self->operands[i]);
    return self->value = rg_emit(terms->builder, instruction);
}

term rg_term_note(term x, rg_value_type type, const char *label)
{
    if (!x.terms)
        return x;
    /* An older value keeps its place and its name. This one goes to a copy that nothing uses. */
    rg_builder *builder = x.terms->builder;
    uint32_t older = rg_builder_instruction_count(builder);
    rg_value value = rg_term_emit(x.terms, x);
    while (value && value <= older)
        value = rg_op2(builder, RG_OP_OR, value, rg_int(builder, 0));
    rg_label_as(builder, value, type, label);
    return x;
}

void rg_term_output(rg_terms *terms, uint32_t output, term x)
{
    rg_opn(terms->builder, RG_OP_OUTPUT, output, rg_term_emit(terms, x));
}

void rg_terms_free(rg_terms *terms)
{
    free(terms->nodes.items);
}
