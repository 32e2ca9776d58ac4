/* What the files that translate GLSL share.

   Each shader object is cut into tokens and preprocessed here. Its dialect is then rewritten into one that
   glslc takes, and the objects of a stage are written out as one text. A failure jumps out to
   rg_source_translate, which frees all memory at once. */
#ifndef RG_SHADER_GLSL_TRANSLATION_H
#define RG_SHADER_GLSL_TRANSLATION_H

#include "shader/source.h"

#include <setjmp.h>
#include <string.h>

enum {
    RG_MAX_GLSL_TOKENS = 1 << 23, /* that macros read and write in one shader */
    RG_MAX_GLSL_NESTING = 256,    /* of #if, of brackets in its condition, and of macros in arguments */
    RG_MAX_GLSL_EXPANDED_BYTES = 1 << 25,
    RG_MAX_GLSL_MEMORY = 1 << 29,
    RG_MAX_GLSL_OBJECTS = 64, /* in one stage */
};

/* ---- Tokens ---- */

typedef enum { RG_WORD_END, RG_WORD_NAME, RG_WORD_NUMBER, RG_WORD_STRING, RG_WORD_MARK } rg_word_kind;

typedef struct rg_macro rg_macro;
typedef struct rg_declaration rg_declaration;

/* A spelling. There is one of each in a translation, so pointers compare. */
typedef struct rg_word {
    struct rg_word *next; /* in its bucket */
    rg_word_kind kind;
    uint32_t length;
    rg_declaration *linked[RG_STAGE_COUNT]; /* the global of this name that each stage keeps */
    bool is_supplied[RG_STAGE_COUNT];       /* the prologue defines this function */
    struct {                                /* cleared for each object */
        rg_macro *macro;
        uint32_t parameter; /* 1 + its place, while a macro is being defined */
        bool is_used, is_called, is_struct;
        bool is_computed;                  /* at run time, although GLSL makes it a constant */
        bool is_variable, is_function;     /* the object declares one, in any scope */
        uint32_t least_length;             /* of an array, for its literal indices */
        bool has_other_index;              /* or is used whole */
        struct rg_word *as_call, *as_name; /* what it is rewritten to before a "(", and elsewhere */
    } here;
    char text[];
} rg_word;

typedef struct {
    rg_word *word;
    uint32_t line; /* among the translation's `lines` */
    bool starts_line, follows_blank;
    bool is_final;   /* no macro expands it */
    bool is_dropped; /* it is not written out */
} rg_token;

/* Its memory is the translation's. The lists of an object end with an RG_WORD_END that is not counted. */
typedef struct {
    rg_token *items;
    uint32_t count, capacity;
} rg_tokens;

typedef struct {
    const rg_token *first, *end;
} rg_token_span;

static inline bool rg_token_is(const rg_token *token, const char *text)
{
    return strcmp(token->word->text, text) == 0;
}

static inline bool rg_token_is_name(const rg_token *token)
{
    return token->word->kind == RG_WORD_NAME;
}

typedef struct {
    const char *file;
    uint32_t line;       /* to blame, which for inline code counts in the file that holds it */
    uint32_t number;     /* in its own text */
    const char *storage; /* "attribute" or "varying", if glslc is given "in" or "out" for it here */
} rg_glsl_line;

/* ---- Objects ---- */

typedef struct {
    uint32_t version;
    bool is_es, is_compatibility;
    uint64_t extensions; /* those enabled, a bit for each row of the table */
} rg_dialect;

/* One name that is declared outside functions: `uniform float a, b;` is two of these. */
struct rg_declaration {
    enum {
        RG_DECLARES_OTHER, /* a precision, qualifiers alone, or what glslc will refuse */
        RG_DECLARES_VARIABLE,
        RG_DECLARES_STRUCT,
        RG_DECLARES_BLOCK,
        RG_DECLARES_PROTOTYPE,
        RG_DECLARES_FUNCTION,
        RG_DECLARES_INVARIANT, /* `invariant name;` */
    } kind;
    rg_token_span statement; /* all of it, with the other names */
    rg_token_span qualifiers;
    rg_token_span type;        /* with the sizes that follow it; of a block, its name and members */
    const rg_token *name;      /* of a block, not of its instance */
    rg_token_span sizes;       /* after the name; of a block, the instance; of a function, the parameters */
    rg_token_span initialiser; /* without the "="; of a function or a struct, the body */
    struct rg_object *object;
    uint32_t least_length; /* of an array, in all objects of the stage */
    const char *precision; /* its own, or the default where it stands; NULL if it has neither */
    bool is_used, is_invariant;
    bool is_repeat; /* another object's declaration is written in its place */
    rg_declaration *next;
};

typedef struct rg_object {
    rg_stage stage;
    rg_dialect dialect;
    uint32_t first_line;
    rg_tokens tokens;
    rg_tokens extensions; /* the #extension lines that glslc must see */
    rg_declaration *declarations;
    bool is_all_invariant;
    const struct rg_toy *toy; /* or NULL */
    bool is_shadertoy;        /* a toy without a `main` of its own */
    struct rg_object *next;
} rg_object;

typedef struct {
    rg_object *objects;
    bool has_several, calls_ftransform;
    struct rg_built_in_use *built_ins; /* those that need a declaration */
    rg_tokens prologue, epilogue;
} rg_stage_text;

typedef struct {
    const rg_shader_files *files;
    rg_shader_place *place;
    rg_error *error;
    jmp_buf failure;
    struct rg_glsl_chunk *chunks;
    size_t memory, work;

    const rg_opengl_state *opengl; /* or NULL */
    rg_stage_text stages[RG_STAGE_COUNT];
    rg_source *source; /* of the stage in hand, which keeps the names of its files */
    size_t bytes_read; /* for that stage */
    RG_ARRAY(rg_glsl_line) lines;
    RG_ARRAY(rg_word *) words;
    RG_ARRAY(rg_word *) buckets;
    uint32_t line; /* to blame for what has no token */
    uint32_t nesting;
} rg_translation;

/* ---- support.c ---- */

_Noreturn void rg_glsl_fail(rg_translation *t, uint32_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* For shaders that are right each by itself. */
_Noreturn void rg_glsl_fail_link(rg_translation *t, uint32_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
_Noreturn void rg_glsl_fail_limit(rg_translation *t, const char *what, int limit, const char *unit);
_Noreturn void rg_glsl_fail_memory(rg_translation *t);
void rg_glsl_spend(rg_translation *t, size_t tokens);
/* Brackets a recursion. */
void rg_glsl_enter(rg_translation *t);
void rg_glsl_leave(rg_translation *t);
void *rg_glsl_allocate(rg_translation *t, size_t size); /* zeroed */
const char *rg_glsl_format(rg_translation *t, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Hands memory from malloc, or a failure to get it, to the stage's source. */
char *rg_glsl_keep(rg_translation *t, char *memory);
void rg_glsl_free_all(rg_translation *t);

rg_word *rg_glsl_intern(rg_translation *t, const char *text, size_t length);
rg_word *rg_glsl_word(rg_translation *t, const char *text);
/* Takes the next of some words that blanks divide. NULL at their end. */
rg_word *rg_glsl_next_listed(rg_translation *t, const char **list);
/* The word under a name that means nothing to glslc. */
rg_word *rg_glsl_hidden(rg_translation *t, const rg_word *word);
void rg_tokens_push(rg_translation *t, rg_tokens *tokens, rg_token token);
void rg_tokens_close(rg_translation *t, rg_tokens *tokens);
/* Whether the token is one of some words that blanks divide. */
bool rg_token_among(const rg_token *token, const char *list);
bool rg_span_has(rg_token_span span, const char *text);
bool rg_spans_equal(rg_token_span a, rg_token_span b);
/* 1 for a bracket that opens, -1 for one that closes, or else 0. */
int rg_token_nesting(const rg_token *token);
/* The token after the bracket that closes `open`, or the list's end. */
const rg_token *rg_token_skip_brackets(const rg_token *open);

/* ---- lexer.c ---- */

/* The length of the token that starts `text`. */
size_t rg_glsl_token_length(const char *text);
/* Reads a whole file, with its comments left out. */
rg_tokens rg_glsl_read_tokens(rg_translation *t, const rg_glsl *glsl);
/* Appends GLSL of our own, all of it on one line. "@" stands for RG_HIDDEN. */
void rg_tokens_add(rg_translation *t, rg_tokens *tokens, uint32_t line, const char *text);

/* ---- macros.c, conditions.c, directives.c ---- */

/* A stream of tokens in which macros expand. */
typedef struct rg_expander {
    rg_token (*more)(struct rg_expander *expander); /* or NULL if `pending` is all */
    struct rg_expansion *pending, *spare;
    rg_translation *t;
    int64_t line_shift, file_number; /* as #line has set them */
} rg_expander;

void rg_macro_define(rg_translation *t, rg_token_span definition);
void rg_macro_predefine(rg_translation *t, const char *name, uint32_t value);
void rg_macro_undefine(rg_translation *t, const rg_token *name);
bool rg_macro_is_defined(const rg_word *word);
/* An expander of just these tokens, at the place that `outer` has reached. */
rg_expander rg_expander_of(const rg_expander *outer, rg_token_span span);
rg_token rg_expander_next(rg_expander *expander);
rg_token rg_expander_next_unexpanded(rg_expander *expander);

/* Works out one expression of integers, or as many as there are up to `most`. Returns how many. */
uint32_t rg_glsl_evaluate(const rg_expander *outer, const rg_token *directive, rg_token_span span,
                          int32_t *values, uint32_t most);

/* Adds all that the expander gives to the object. */
void rg_glsl_take_tokens(rg_expander *expander, rg_object *object);
void rg_glsl_preprocess(rg_translation *t, const rg_glsl *glsl, rg_object *object);

/* ---- dialects.c ---- */

/* `words` are those after "#version"; with none, the dialect is 110. */
rg_dialect rg_dialect_named(rg_translation *t, uint32_t line, rg_token_span words);
void rg_dialect_predefine(rg_translation *t, const rg_object *object);
/* `line` is all of an #extension after the "#". */
void rg_dialect_extend(rg_translation *t, rg_object *object, rg_token_span line);
/* Whether the dialect has what came with these versions, of which 0 is none, or with one of these
   extensions, which blanks divide. */
bool rg_dialect_has(const rg_dialect *dialect, uint32_t desktop, uint32_t es, const char *extensions);
/* 100, 110 or 120. */
bool rg_dialect_is_old(const rg_dialect *dialect);
/* Whether it has attribute, varying, texture2D and gl_FragColor. */
bool rg_dialect_keeps_deprecated(const rg_dialect *dialect);
/* Whether glslc is given ES. */
bool rg_dialect_stays_es(const rg_dialect *dialect);
uint32_t rg_dialect_target(const rg_dialect *dialect);

/* ---- structs.c ---- */

/* Moves each struct that is defined inside another to before that one's statement. */
void rg_glsl_hoist_structs(rg_translation *t, rg_object *object);

/* ---- declarations.c ---- */

/* Lists the object's globals, and notes in each word how the object uses it. */
void rg_glsl_read_declarations(rg_translation *t, rg_object *object);
/* For text that ours will follow, where glslc would blame ours. */
void rg_glsl_check_finished(rg_translation *t, const rg_object *object);
bool rg_declared_as(const rg_declaration *declaration, const char *qualifier);
/* The token after `name` in a layout qualifier, past any "=", or NULL if that is not given. */
const rg_token *rg_declared_layout(const rg_declaration *declaration, const char *name);
/* An array's brackets, and its length if that is a literal, or else 0. */
rg_token_span rg_declared_sizes(const rg_declaration *declaration);
uint32_t rg_declared_length(const rg_declaration *declaration);
/* One spelling for each type: mat2x2 is mat2. */
const char *rg_glsl_plain_type(const rg_word *type);
/* A function's name and the types of its parameters, as rg_source_function has them. */
const char *rg_declared_signature(rg_translation *t, const rg_declaration *function);
/* Whether a variable or a block passes between the stages. */
bool rg_declares_varying(const rg_declaration *declaration);
void rg_glsl_drop(rg_object *object, rg_token_span span);

/* ---- vocabulary.c, compatibility.c, old_functions.c, constants.c, rewrite.c ---- */

/* These choose what the object's words become. */
void rg_glsl_hide_newer_words(rg_translation *t, rg_object *object);
void rg_glsl_supply_built_ins(rg_translation *t, rg_object *object);
void rg_glsl_supply_old_functions(rg_translation *t, const rg_object *object);
/* Takes `const` from what glslc cannot work out, so that it is computed at run time. */
void rg_glsl_loosen_constants(rg_translation *t, rg_object *object);
void rg_glsl_rewrite(rg_translation *t, rg_object *object);
void rg_glsl_rename(rg_object *object, const rg_word *word, rg_word *replacement);
bool rg_object_uses(const rg_object *object, const rg_word *word);
bool rg_stage_uses(const rg_stage_text *text, const rg_word *word);
/* Fails if both built-ins are used, and only one has a qualifier such as flat, or each has another. */
void rg_glsl_match_colors(rg_translation *t, const char *input, const char *output);
bool rg_glsl_uses_built_in(const rg_translation *t, rg_stage stage, const char *name);
/* Fills the stage's prologue and epilogue. */
void rg_glsl_declare_built_ins(rg_translation *t, rg_stage stage);

/* ---- toy.c ---- */

/* Gives the pieces of text to preprocess in place of `code`. */
const rg_glsl *rg_glsl_arrange_toy(rg_translation *t, const rg_glsl *code, rg_object *object);
void rg_glsl_call_main_image(rg_translation *t, rg_object *object);
void rg_glsl_supply_toy(rg_translation *t, rg_object *object);

/* ---- objects.c, link_rules.c, writer.c ---- */

/* False only where the tokens show that they differ. */
bool rg_types_may_match(const rg_declaration *a, const rg_declaration *b);
bool rg_initialisers_may_match(const rg_declaration *a, const rg_declaration *b);
/* The first layout qualifier to which both give a different literal, or NULL. */
const char *rg_layouts_conflict(const rg_declaration *a, const rg_declaration *b);
void rg_glsl_join_objects(rg_translation *t, rg_stage stage);
void rg_glsl_check_link(rg_translation *t);
void rg_glsl_write_stage(rg_translation *t, rg_stage stage);

#endif
