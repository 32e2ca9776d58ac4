/* Seeded programs full of control flow, each run as GLSL and by an interpreter here.
   RASTERGATE_SHADER_SEEDS sets how many. */
#include "shader/shading.h"

#include <stdio.h>
#include <stdlib.h>

enum { FUNCTIONS = 3, PLAIN = 4, DEPTH = 4, MAX_NODES = 1 << 15 };

typedef enum {
    /* Places. Their index is a plain variable, and often out of range. */
    VARIABLE,
    GLOBAL,
    ELEMENT,
    COMPONENT,
    MEMBER,
    FLOAT_MEMBER,
    /* Other expressions, and conditions. */
    NUMBER,
    COUNTER,
    TABLE,
    ADD,
    MULTIPLY,
    XOR,
    DIVIDE,
    REMAINDER,
    CHOICE,
    LESS,
    BIT,
    AND,
    OR,
    CALL_TEST,
    /* Statements. */
    ASSIGN,
    CALL,
    IF,
    FOR,
    WHILE,
    DO,
    SWITCH,
    CASE,
    BREAK,
    CONTINUE,
    RETURN,
    DISCARD,
    GO_ON,
} kind;

typedef struct node {
    kind kind;
    int n;
    struct node *a, *b, *c, *next;
} node;

typedef struct {
    int function, depth, loops;
    bool may_break;
} scope;

static node nodes[MAX_NODES], *bodies[FUNCTIONS];
static int node_count;
static uint64_t random_state;

/* ---- Making ---- */

static int below(int n)
{
    return (int)(next_random(&random_state) % (uint32_t)n);
}

static node *new_node(int kind, int n)
{
    cr_assert_lt(node_count, MAX_NODES);
    nodes[node_count] = (node){.kind = kind, .n = n};
    return &nodes[node_count++];
}

static node *make_place(void)
{
    int kind = below(3) ? VARIABLE : below(FLOAT_MEMBER + 1);
    return new_node(kind, below(PLAIN));
}

static node *make_condition(scope in, int depth, bool may_call);

static node *make_expression(scope in, int depth)
{
    if (depth == 0 || below(3) == 0) {
        int choice = below(8);
        if (choice < 2 && in.loops)
            return new_node(COUNTER, below(in.loops));
        if (choice == 2)
            return new_node(TABLE, below(PLAIN));
        return choice == 3 ? new_node(NUMBER, below(20)) : make_place();
    }
    int kind = ADD + below(CHOICE - ADD + 1);
    node *made = new_node(kind, 2 + below(7));
    made->a = make_expression(in, depth - 1);
    made->b = make_expression(in, depth - 1);
    made->c = kind == CHOICE ? make_condition(in, 0, false) : NULL;
    return made;
}

static node *make_call(scope in, int kind)
{
    node *made = new_node(kind, below(in.function));
    made->a = make_expression(in, 1);
    made->b = new_node(VARIABLE, below(PLAIN));
    return made;
}

static node *make_condition(scope in, int depth, bool may_call)
{
    if (may_call && in.function && below(6) == 0)
        return make_call(in, CALL_TEST);
    int kind = LESS + below(depth ? 4 : 2);
    node *made = new_node(kind, below(4));
    made->a = kind >= AND ? make_condition(in, depth - 1, may_call) : make_expression(in, depth);
    made->b = kind >= AND ? make_condition(in, depth - 1, may_call) : make_expression(in, 0);
    return made;
}

static node *make_block(scope in);

static node *make_cases(scope in)
{
    node *first = NULL;
    int count = 1 + below(4), is_default = below(count + 1);
    in.may_break = true;
    for (int i = 0; i < count; i++) {
        node *made = new_node(CASE, i == is_default ? -1 : i);
        made->a = make_block(in);
        made->b = below(2) ? new_node(BREAK, 0) : NULL;
        made->next = first;
        first = made;
    }
    return first;
}

static node *make_statement(scope in)
{
    int choice = in.depth == DEPTH ? 0 : below(12 - in.depth);
    if (choice == 1 && in.function)
        return make_call(in, CALL);
    static const kind kinds[] = {ASSIGN, ASSIGN, ASSIGN, IF, IF, IF, FOR, SWITCH, FOR, WHILE, DO, IF};
    node *made = new_node(kinds[choice], below(4));
    in.depth++;
    if (made->kind == ASSIGN) {
        made->a = make_place();
        made->b = make_expression(in, 2);
    } else if (made->kind == IF) {
        made->a = make_condition(in, 1, true);
        made->b = make_block(in);
        made->c = below(2) ? make_block(in) : NULL;
    } else if (made->kind == SWITCH) {
        made->a = make_expression(in, 1);
        made->b = make_cases(in);
    } else {
        made->a = made->kind == FOR ? NULL : make_condition(in, 1, true);
        made->b = make_block((scope){in.function, in.depth, in.loops + 1, true});
    }
    return made;
}

static node *make_exit(scope in)
{
    int choice = below(24);
    if (choice < 4 && in.may_break)
        return new_node(BREAK, 0);
    if (choice >= 4 && choice < 7 && in.loops)
        return new_node(CONTINUE, 0);
    if (choice == 7 && in.depth >= 3 && below(4) == 0)
        return new_node(DISCARD, 0);
    return choice == 8 && in.depth ? new_node(RETURN, 0) : NULL;
}

static node *make_block(scope in)
{
    node *first = make_exit(in);
    for (int count = in.depth ? below(3) : 5; count > 0; count--) {
        node *made = make_statement(in);
        made->next = first;
        first = made;
    }
    return first;
}

/* ---- Printing ---- */

static const char *text_of(const node *x)
{
    static const char *const places[] = {
        "v%d",          "g",  "a[v%d %% 7]", "w[v%d & 3]",     "s[v%d & 7].i",
        "s[v%d & 7].f", "%d", "i%d",         "table[v%d %% 7]"};
    if (x->kind <= TABLE) {
        char text[32];
        snprintf(text, sizeof text, places[x->kind], x->n);
        return formatted(x->kind == FLOAT_MEMBER ? "int(%s)" : "%s", text);
    }
    const char *a = text_of(x->a), *b = text_of(x->b);
    switch (x->kind) {
    case ADD: return formatted("(%s + %s)", a, b);
    case MULTIPLY: return formatted("(%s * %d - %s)", a, x->n, b);
    case XOR: return formatted("(%s ^ %s)", a, b);
    case DIVIDE: return formatted("(%s / %d)", a, x->n);
    case REMAINDER: return formatted("(%s %% %d)", a, x->n);
    case CHOICE: return formatted("(%s ? %s : %s)", text_of(x->c), a, b);
    case LESS: return formatted("(%s < %s)", a, b);
    case BIT: return formatted("((%s >> %d & 1) == 1)", a, x->n);
    case AND: return formatted("(%s && %s)", a, b);
    case OR: return formatted("(%s || %s)", a, b);
    default: return formatted("((f%d(%s, %s) & 1) == 1)", x->n, a, b);
    }
}

static const char *block_text(const node *x, int loops);

static const char *statement_text(const node *x, int loops)
{
    switch (x->kind) {
    case ASSIGN:
        if (x->a->kind == FLOAT_MEMBER)
            return formatted("s[v%d & 7].f = float(%s & 255) * 2.0;", x->a->n, text_of(x->b));
        return formatted("%s = %s;", text_of(x->a), text_of(x->b));
    case CALL: return formatted("%s;", text_of(x));
    case IF:
        return formatted("if (%s) {\n%s}%s", text_of(x->a), block_text(x->b, loops),
                         x->c ? formatted(" else {\n%s}", block_text(x->c, loops)) : "");
    case FOR:
        return formatted("for (int i%d = 0; i%d < %d; i%d++) {\n%s}", loops, loops, x->n, loops,
                         block_text(x->b, loops + 1));
    case WHILE:
        return formatted("{ int i%d = 0; while (i%d++ < %d && %s) {\n%s} }", loops, loops, x->n,
                         text_of(x->a), block_text(x->b, loops + 1));
    case DO:
        return formatted("{ int i%d = 0; do {\n%s} while (i%d++ < %d && %s); }", loops,
                         block_text(x->b, loops + 1), loops, x->n, text_of(x->a));
    case SWITCH: return formatted("switch (%s & 3) {\n%s}", text_of(x->a), block_text(x->b, loops));
    case CASE:
        return formatted("%s: {\n%s%s}", x->n < 0 ? "default" : formatted("case %d", x->n),
                         block_text(x->a, loops), formatted("g = g;\n%s", block_text(x->b, loops)));
    case BREAK: return "break;";
    case CONTINUE: return "continue;";
    case RETURN: return "return SUM + 1;";
    default: return "discard;";
    }
}

static const char *block_text(const node *x, int loops)
{
    return x ? formatted("%s\n%s", statement_text(x, loops), block_text(x->next, loops)) : "";
}

static const char *program_text(void)
{
    const char *text = "struct S { int i; float f; }; int g;\n"
                       "const int table[5] = int[](3, -1, 4, 1, -5);\n"
                       "#define SUM (v0 + v1 * 3 + v2 * 5 + v3 * 7 + a[1] + w.y + s[2].i + int(s[4].f))\n";
    for (int i = 0; i < FUNCTIONS; i++)
        text = formatted("%sint f%d(int v0, inout int v1) {\n"
                         "int v2 = K, v3 = 2, a[6]; ivec3 w = ivec3(v0); S s[5];\n%sreturn SUM; }\n",
                         text, i, block_text(bodies[i], 0));
    return formatted("%suint run(int row) { int r = f%d(I, J); return uint(r + g * 11 + J * 13); }", text,
                     FUNCTIONS - 1);
}

/* ---- Interpreting ---- */

typedef struct {
    int32_t g, k;
    bool discarded;
} globals;

typedef struct {
    globals *all;
    int32_t v[PLAIN], a[6], w[3], i[5], f[5], counters[DEPTH + 1];
} locals;

static int32_t wrap(int64_t value)
{
    return (int32_t)(uint32_t)value;
}

static int clamped(int index, int length)
{
    return index < 0 ? 0 : index < length ? index : length - 1;
}

static int32_t *place(const node *x, locals *in)
{
    int32_t index = in->v[x->n];
    switch (x->kind) {
    case VARIABLE: return &in->v[x->n];
    case GLOBAL: return &in->all->g;
    case ELEMENT: return &in->a[clamped(index % 7, 6)];
    case COMPONENT: return &in->w[clamped(index & 3, 3)];
    case MEMBER: return &in->i[clamped(index & 7, 5)];
    default: return &in->f[clamped(index & 7, 5)];
    }
}

static kind run_block(const node *x, locals *in, int loops);

static int32_t call(int function, int32_t first, int32_t *second, globals *all)
{
    locals in = {.all = all, .v = {first, *second, all->k, 2}, .w = {first, first, first}};
    bool is_early = run_block(bodies[function], &in, 0) == RETURN;
    *second = in.v[1];
    return wrap(in.v[0] + in.v[1] * 3LL + in.v[2] * 5LL + in.v[3] * 7LL + in.a[1] + in.w[1] + in.i[2] +
                in.f[4] + is_early);
}

static int32_t value_of(const node *x, locals *in)
{
    static const int32_t table[] = {3, -1, 4, 1, -5};
    switch (x->kind) {
    case NUMBER: return x->n;
    case COUNTER: return in->counters[x->n];
    case TABLE: return table[clamped(in->v[x->n] % 7, 5)];
    case ADD: return wrap((int64_t)value_of(x->a, in) + value_of(x->b, in));
    case MULTIPLY: return wrap((int64_t)value_of(x->a, in) * x->n - value_of(x->b, in));
    case XOR: return value_of(x->a, in) ^ value_of(x->b, in);
    case DIVIDE: return value_of(x->a, in) / x->n;
    case REMAINDER: return value_of(x->a, in) % x->n;
    case CHOICE: return value_of(value_of(x->c, in) ? x->a : x->b, in);
    case LESS: return value_of(x->a, in) < value_of(x->b, in);
    case BIT: return value_of(x->a, in) >> x->n & 1;
    case AND: return value_of(x->a, in) && value_of(x->b, in);
    case OR: return value_of(x->a, in) || value_of(x->b, in);
    case CALL:
    case CALL_TEST: return call(x->n, value_of(x->a, in), place(x->b, in), in->all) & 1;
    default: return *place(x, in);
    }
}

static kind run_loop(const node *x, locals *in, int loops)
{
    int32_t *i = &in->counters[loops];
    *i = 0;
    for (bool is_first = true;; is_first = false) {
        if (x->kind == FOR ? (*i += !is_first) >= x->n
                           : (x->kind == WHILE || !is_first) && !((*i)++ < x->n && value_of(x->a, in)))
            return GO_ON;
        kind flow = run_block(x->b, in, loops + 1);
        if (flow != GO_ON && flow != CONTINUE)
            return flow == BREAK ? GO_ON : flow;
    }
}

static kind run_switch(const node *x, locals *in, int loops)
{
    int32_t selector = value_of(x->a, in) & 3;
    const node *start = NULL;
    for (const node *option = x->b; option; option = option->next)
        if (option->n == selector || (option->n < 0 && !start))
            start = option;
    kind flow = run_block(start, in, loops);
    return flow == BREAK ? GO_ON : flow;
}

static kind run_statement(const node *x, locals *in, int loops)
{
    switch (x->kind) {
    case ASSIGN: {
        int32_t value = value_of(x->b, in);
        *place(x->a, in) = x->a->kind == FLOAT_MEMBER ? (value & 255) * 2 : value;
        return GO_ON;
    }
    case CALL: value_of(x, in); return GO_ON;
    case IF: return run_block(value_of(x->a, in) ? x->b : x->c, in, loops);
    case SWITCH: return run_switch(x, in, loops);
    case CASE: {
        kind flow = run_block(x->a, in, loops);
        return flow == GO_ON && x->b ? BREAK : flow;
    }
    case DISCARD: in->all->discarded = true; return DISCARD;
    default: return x->kind >= BREAK ? x->kind : run_loop(x, in, loops);
    }
}

static kind run_block(const node *x, locals *in, int loops)
{
    kind flow = GO_ON;
    for (; x && flow == GO_ON; x = x->next)
        flow = run_statement(x, in, loops);
    return flow;
}

static uint32_t interpret(sample given)
{
    globals all = {.k = (int32_t)given.c};
    int32_t second = (int32_t)given.b;
    int64_t result = call(FUNCTIONS - 1, (int32_t)given.a, &second, &all);
    return all.discarded ? UNTOUCHED : (uint32_t)(result + all.g * 11LL + second * 13LL);
}

Test(random_programs, agree_with_an_interpreter)
{
    const char *wanted = getenv("RASTERGATE_SHADER_SEEDS");
    uint64_t seeds = wanted ? strtoull(wanted, NULL, 10) : 10;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        random_state = seed;
        node_count = 0;
        for (int i = 0; i < FUNCTIONS; i++)
            bodies[i] = make_block((scope){.function = i});
        static sample samples[SAMPLES];
        for (int i = 0; i < SAMPLES; i++) {
            samples[i].a = (uint32_t)(below(64) - 24);
            samples[i].b = (uint32_t)(below(64) - 24);
            samples[i].c = next_random(&random_state);
        }
        const char *text = program_text();
        const uint32_t *results = shade(text, samples, 1);
        int i = 0;
        while (i < SAMPLES && results[i] == interpret(samples[i]))
            i++;
        cr_assert_eq(i, SAMPLES, "seed %d, sample %d:\n%s", (int)seed, i, text);
    }
}
