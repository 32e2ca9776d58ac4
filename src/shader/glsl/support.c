/* Failures, budgets, words and lists of tokens. */
#include "shader/glsl/translation.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { CHUNK_BYTES = 1 << 16, FIRST_BUCKETS = 1 << 11 };

struct rg_glsl_chunk {
    struct rg_glsl_chunk *next;
    size_t used, size;
    max_align_t data[];
};

static _Noreturn void leave_at(rg_translation *t, uint32_t line)
{
    if (line < t->lines.count)
        rg_source_blame(
            &(rg_source_line){.file = t->lines.items[line].file, .line = t->lines.items[line].line},
            t->place);
    longjmp(t->failure, 1);
}

__attribute__((format(printf, 2, 0))) static void describe(rg_translation *t, const char *format,
                                                           va_list arguments)
{
    char message[sizeof t->error->message];
    vsnprintf(message, sizeof message, format, arguments);
    rg_source_restore_names(message);
    rg_fail(t->error, RG_ERROR_INPUT, "%s", message);
}

void rg_glsl_fail(rg_translation *t, uint32_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    describe(t, format, arguments);
    va_end(arguments);
    leave_at(t, line);
}

void rg_glsl_fail_link(rg_translation *t, uint32_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    describe(t, format, arguments);
    va_end(arguments);
    t->place->kind = RG_SHADER_LINK_ERROR;
    leave_at(t, line);
}

void rg_glsl_fail_limit(rg_translation *t, const char *what, int limit, const char *unit)
{
    rg_fail(t->error, RG_ERROR_LIMIT, "%s the limit of %d%s", what, limit, unit);
    leave_at(t, t->line);
}

void rg_glsl_fail_memory(rg_translation *t)
{
    rg_fail_memory(t->error);
    longjmp(t->failure, 1);
}

void rg_glsl_spend(rg_translation *t, size_t tokens)
{
    t->work += tokens;
    if (t->work > RG_MAX_GLSL_TOKENS)
        rg_glsl_fail_limit(t, "the shader expands to more than", RG_MAX_GLSL_TOKENS, " tokens");
}

void rg_glsl_enter(rg_translation *t)
{
    if (++t->nesting > RG_MAX_GLSL_NESTING)
        rg_glsl_fail_limit(t, "macros or brackets nest deeper than", RG_MAX_GLSL_NESTING, "");
}

void rg_glsl_leave(rg_translation *t)
{
    t->nesting--;
}

void *rg_glsl_allocate(rg_translation *t, size_t size)
{
    size_t units = size / sizeof(max_align_t) + 1;
    struct rg_glsl_chunk *chunk = t->chunks;
    if (!chunk || units > chunk->size - chunk->used) {
        size_t room = size < CHUNK_BYTES ? CHUNK_BYTES / sizeof(max_align_t) : units;
        t->memory += room * sizeof(max_align_t);
        if (t->memory > RG_MAX_GLSL_MEMORY)
            rg_glsl_fail_limit(t, "reading the shader takes more than", RG_MAX_GLSL_MEMORY >> 20, " MiB");
        chunk = calloc(1, sizeof *chunk + room * sizeof(max_align_t));
        if (!chunk)
            rg_glsl_fail_memory(t);
        *chunk = (struct rg_glsl_chunk){t->chunks, 0, room};
        t->chunks = chunk;
    }
    chunk->used += units;
    return chunk->data + chunk->used - units;
}

const char *rg_glsl_format(rg_translation *t, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = rg_glsl_allocate(t, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

char *rg_glsl_keep(rg_translation *t, char *memory)
{
    if (memory && rg_array_push(&t->source->strings, memory))
        return memory;
    free(memory);
    rg_glsl_fail_memory(t);
}

void rg_glsl_free_all(rg_translation *t)
{
    free(t->lines.items);
    free(t->words.items);
    free(t->buckets.items);
    while (t->chunks) {
        struct rg_glsl_chunk *chunk = t->chunks;
        t->chunks = chunk->next;
        free(chunk);
    }
}

static rg_word **bucket_of(const rg_translation *t, const char *text, size_t length)
{
    uint64_t hash = 14695981039346656037U; /* FNV-1a */
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (uint8_t)text[i]) * 1099511628211U;
    return &t->buckets.items[(hash ^ hash >> 32) & (t->buckets.count - 1)];
}

static void file_word(rg_translation *t, rg_word *word)
{
    rg_word **bucket = bucket_of(t, word->text, word->length);
    word->next = *bucket;
    *bucket = word;
}

static void double_buckets(rg_translation *t)
{
    size_t count = t->buckets.count ? 2 * t->buckets.count : FIRST_BUCKETS;
    if (!rg_array_reserve(&t->buckets.items, &t->buckets.capacity, count, sizeof(rg_word *)))
        rg_glsl_fail_memory(t);
    t->buckets.count = count;
    memset(t->buckets.items, 0, count * sizeof(rg_word *));
    for (size_t i = 0; i < t->words.count; i++)
        file_word(t, t->words.items[i]);
}

static rg_word_kind kind_of(const char *text)
{
    if (isalpha((unsigned char)*text) || *text == '_')
        return RG_WORD_NAME;
    if (isdigit((unsigned char)text[*text == '.']))
        return RG_WORD_NUMBER;
    return !*text ? RG_WORD_END : *text == '"' && text[1] ? RG_WORD_STRING : RG_WORD_MARK;
}

rg_word *rg_glsl_intern(rg_translation *t, const char *text, size_t length)
{
    if (t->words.count >= t->buckets.count)
        double_buckets(t);
    for (rg_word *word = *bucket_of(t, text, length); word; word = word->next)
        if (word->length == length && memcmp(word->text, text, length) == 0)
            return word;
    rg_word *word = rg_glsl_allocate(t, sizeof *word + length + 1);
    memcpy(word->text, text, length);
    word->length = (uint32_t)length;
    word->kind = kind_of(word->text);
    if (!rg_array_push(&t->words, word))
        rg_glsl_fail_memory(t);
    file_word(t, word);
    return word;
}

rg_word *rg_glsl_word(rg_translation *t, const char *text)
{
    return rg_glsl_intern(t, text, strlen(text));
}

rg_word *rg_glsl_next_listed(rg_translation *t, const char **list)
{
    const char *start = *list + strspn(*list, " ");
    *list = start + strcspn(start, " ");
    return *start ? rg_glsl_intern(t, start, (size_t)(*list - start)) : NULL;
}

rg_word *rg_glsl_hidden(rg_translation *t, const rg_word *word)
{
    return rg_glsl_word(t, rg_glsl_format(t, RG_HIDDEN "%s", word->text));
}

void rg_tokens_push(rg_translation *t, rg_tokens *tokens, rg_token token)
{
    if (tokens->count == tokens->capacity) {
        tokens->capacity = tokens->capacity ? 2 * tokens->capacity : 4;
        rg_token *items = rg_glsl_allocate(t, tokens->capacity * sizeof token);
        if (tokens->count)
            memcpy(items, tokens->items, tokens->count * sizeof token);
        tokens->items = items;
    }
    tokens->items[tokens->count++] = token;
}

void rg_tokens_close(rg_translation *t, rg_tokens *tokens)
{
    rg_tokens_push(t, tokens, (rg_token){.word = rg_glsl_word(t, ""), .line = t->line, .starts_line = true});
    tokens->count--;
}

bool rg_token_among(const rg_token *token, const char *list)
{
    const rg_word *word = token->word;
    for (const char *at = list; word->length && (at = strstr(at, word->text)); at++)
        if ((at == list || at[-1] == ' ') && (!at[word->length] || at[word->length] == ' '))
            return true;
    return false;
}

bool rg_span_has(rg_token_span span, const char *text)
{
    for (const rg_token *token = span.first; token != span.end; token++)
        if (rg_token_is(token, text))
            return true;
    return false;
}

bool rg_spans_equal(rg_token_span a, rg_token_span b)
{
    for (; a.first != a.end && b.first != b.end; a.first++, b.first++)
        if (a.first->word != b.first->word)
            return false;
    return a.first == a.end && b.first == b.end;
}

int rg_token_nesting(const rg_token *token)
{
    char mark = token->word->text[0];
    return (mark == '(' || mark == '[' || mark == '{') - (mark == ')' || mark == ']' || mark == '}');
}

const rg_token *rg_token_skip_brackets(const rg_token *open)
{
    const rg_token *token = open;
    for (int64_t depth = 0; token->word->kind != RG_WORD_END && (token == open || depth > 0); token++)
        depth += rg_token_nesting(token);
    return token;
}
