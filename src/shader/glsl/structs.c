/* GLSL 110 may define a struct inside another, and its name is then in the scope of that one's. glslc refuses
   this in every version. */
#include "shader/glsl/translation.h"

typedef struct {
    rg_translation *t;
    const rg_token *first, *at;
    rg_tokens done; /* whole statements */
} mover;

static bool starts_struct(const rg_token *at)
{
    return rg_token_is(at, "struct") && rg_token_is(at + 1 + rg_token_is_name(at + 1), "{");
}

static void finish(mover *m, rg_tokens *statement)
{
    for (uint32_t i = 0; i < statement->count; i++)
        rg_tokens_push(m->t, &m->done, statement->items[i]);
    statement->count = 0;
}

static rg_token hoist(mover *m);

/* Up to the struct's "}", with a name in the place of each inner definition. */
static void copy_members(mover *m, rg_tokens *statement)
{
    for (bool is_closed = false; !is_closed && m->at->word->kind != RG_WORD_END;) {
        is_closed = rg_token_is(m->at, "}");
        rg_tokens_push(m->t, statement, starts_struct(m->at) ? hoist(m) : *m->at++);
    }
}

/* Returns the struct's name. One that has none gets a name of the kind that GLSL reserves. */
static rg_token hoist(mover *m)
{
    rg_translation *t = m->t;
    rg_tokens definition = {0};
    t->line = m->at->line;
    rg_glsl_enter(t);
    rg_tokens_push(t, &definition, *m->at++);
    rg_token name = *m->at;
    if (rg_token_is_name(&name))
        m->at++;
    else
        name.word = rg_glsl_word(t, rg_glsl_format(t, "struct__%u_%td", name.line, m->at - m->first));
    rg_tokens_push(t, &definition, name);
    copy_members(m, &definition);
    rg_tokens_add(t, &definition, m->at[-1].line, ";");
    finish(m, &definition);
    rg_glsl_leave(t);
    return name;
}

void rg_glsl_hoist_structs(rg_translation *t, rg_object *object)
{
    if (!rg_object_uses(object, rg_glsl_word(t, "struct")))
        return;
    mover m = {.t = t, .first = object->tokens.items, .at = object->tokens.items};
    rg_tokens statement = {0};
    while (m.at->word->kind != RG_WORD_END) {
        const rg_token *token = m.at++;
        rg_tokens_push(t, &statement, *token);
        if (starts_struct(token))
            copy_members(&m, &statement);
        else if (rg_token_among(token, "; { }"))
            finish(&m, &statement);
    }
    finish(&m, &statement);
    rg_tokens_close(t, &m.done);
    object->tokens = m.done;
}
