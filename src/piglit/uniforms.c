/* The commands that set uniforms. */
#include "piglit/recorder.h"

#include "raster/bits.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    rg_scalar scalar;
    uint32_t rows, columns;
} shape;

static bool is_side(char digit)
{
    return digit >= '2' && digit <= '4';
}

static bool read_type(const char *name, shape *type)
{
    static const char *const scalars[] = {"float", "int", "uint", NULL}, *const vectors[] = {"vec", "ivec",
                                                                                             "uvec"};
    int scalar = rg_piglit_choice(name, scalars);
    *type = (shape){(rg_scalar)scalar, 1, 1};
    if (scalar >= 0)
        return true;
    size_t length = strlen(name);
    if (!is_side(name[length - 1]))
        return false;
    *type = (shape){RG_SCALAR_FLOAT, (uint32_t)(name[length - 1] - '0'), 1};
    if (rg_starts_with(name, "mat") && is_side(name[3])) {
        type->columns = (uint32_t)(name[3] - '0');
        return length == 4 || (length == 6 && name[4] == 'x');
    }
    for (; type->scalar <= RG_SCALAR_UINT; type->scalar++)
        if (length == strlen(vectors[type->scalar]) + 1 && rg_starts_with(name, vectors[type->scalar]))
            return true;
    return false;
}

static const rg_uniform *find_exactly(const rg_shader *shader, const char *name)
{
    const rg_uniform *found = shader->uniform_count ? rg_shader_seek_uniform(shader, name) : NULL;
    return found && found < shader->uniforms + shader->uniform_count && strcmp(found->name, name) == 0 ? found
                                                                                                       : NULL;
}

/* An array's name alone stands for its first element. */
static const rg_uniform *find_element(const rg_shader *shader, const char *name, uint32_t *element)
{
    char *other = rg_need_text("%s[0]", name);
    const rg_uniform *found = find_exactly(shader, name);
    found = found ? found : find_exactly(shader, other);
    *element = 0;
    const char *bracket = strrchr(name, '[');
    if (!found && bracket) {
        char *end;
        unsigned long index = strtoul(bracket + 1, &end, 10);
        other[bracket - name] = '\0';
        found = strcmp(end, "]") == 0 ? find_exactly(shader, other) : NULL;
        found = found && found->is_array && index < found->count ? found : NULL;
        *element = (uint32_t)index;
    }
    free(other);
    return found;
}

/* A member of an array of blocks is named without its index, which an earlier command gives. */
static const rg_uniform *find_uniform(const rg_piglit_recorder *recorder, const char *name, uint32_t *element)
{
    const rg_uniform *found = find_element(rg_piglit_linked(recorder), name, element);
    const char *dot = strchr(name, '.');
    if (found || !dot)
        return found;
    char *indexed = rg_need_text("%.*s[%u]%s", (int)(dot - name), name, recorder->state.block_index, dot);
    found = find_element(rg_piglit_linked(recorder), indexed, element);
    free(indexed);
    return found && found->in_block ? found : NULL;
}

/* Into a block piglit only copies bytes, so there the type matters less. */
static bool suits(const rg_uniform *uniform, shape type, uint32_t given)
{
    if (uniform->rows != type.rows || uniform->columns != type.columns)
        return uniform->in_block && given == uniform->rows * uniform->columns;
    return uniform->scalar == type.scalar || uniform->scalar == RG_SCALAR_BOOL || uniform->in_block ||
           (uniform->scalar == RG_SCALAR_SAMPLER && type.scalar == RG_SCALAR_INT);
}

static bool read_word(rg_piglit_recorder *recorder, const char *text, rg_scalar given, rg_scalar stored,
                      uint32_t *word)
{
    float real = 0;
    int64_t integer = 0;
    if (given == RG_SCALAR_FLOAT ? !rg_piglit_float(text, &real) : !rg_piglit_integer(text, &integer))
        return rg_piglit_fail_here(recorder, "'%.40s' is not %s", text,
                                   given == RG_SCALAR_FLOAT ? "a number" : "an integer of 32 bits");
    if (stored == RG_SCALAR_BOOL)
        *word = real != 0 || integer != 0 ? UINT32_MAX : 0;
    else
        *word = given == RG_SCALAR_FLOAT ? rg_bits_of(real) : (uint32_t)integer;
    return true;
}

/* piglit lets this pass, and some of its tests do it. */
static void warn_of_short_value(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments,
                                uint32_t count)
{
    rg_piglit_checks *checks = recorder->checks;
    if (checks->warning.text)
        return;
    checks->warning = (rg_piglit_remark){rg_need_text("%s takes %u numbers, not %u; the rest are 0",
                                                      arguments->names[0], count, arguments->rest_count),
                                         arguments->line};
}

static bool set_uniform(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments, uint32_t how)
{
    (void)how;
    const char *type_name = arguments->names[0], *name = arguments->names[1];
    shape type;
    if (!read_type(type_name, &type))
        return rg_piglit_lack_here(recorder, "it sets a uniform of the type %.40s", type_name);
    if (strspn(name, "0123456789"))
        return rg_piglit_lack_here(recorder, "it sets a uniform by its location");
    if (recorder->checks->link_error.text)
        return rg_piglit_fail_here(recorder, "a program that did not link has no uniforms");
    uint32_t element, words[16] = {0};
    const rg_uniform *uniform = find_uniform(recorder, name, &element);
    if (!uniform)
        return rg_piglit_fail_here(recorder, "the shaders have no uniform '%.200s'", name);
    uint32_t count = uniform->rows * uniform->columns;
    if (!suits(uniform, type, arguments->rest_count))
        return rg_piglit_fail_here(recorder, "the shaders do not declare '%s' as %s", name, type_name);
    if (arguments->rest_count == 0)
        return rg_piglit_fail_here(recorder, "the uniform has no value");
    if (arguments->rest_count < count)
        warn_of_short_value(recorder, arguments, count);
    for (uint32_t i = 0; i < count && i < arguments->rest_count; i++)
        if (!read_word(recorder, arguments->rest[i], type.scalar, uniform->scalar, &words[i]))
            return false;
    if (uniform->scalar == RG_SCALAR_SAMPLER && uniform->is_read)
        recorder->state.units[uniform->binding] = words[0];
    else if (uniform->scalar != RG_SCALAR_SAMPLER)
        memcpy(recorder->state.uniforms + uniform->word + (size_t)element * count, words,
               count * sizeof *words);
    return true;
}

void rg_piglit_set_built_in(rg_piglit_recorder *recorder, const char *name, const float *values,
                            uint32_t count)
{
    const rg_uniform *uniform =
        recorder->checks->link_error.text ? NULL : find_exactly(rg_piglit_linked(recorder), name);
    if (uniform && uniform->scalar == RG_SCALAR_FLOAT)
        memcpy(recorder->state.uniforms + uniform->word, values,
               rg_umin(count, uniform->rows * uniform->columns * uniform->count) * sizeof *values);
}

static bool set_block_index(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments, uint32_t how)
{
    (void)how;
    recorder->state.block_index = (uint32_t)arguments->numbers[0];
    return true;
}

const rg_piglit_command rg_piglit_uniform_commands[] = {
    {"uniform $ $ *", set_uniform, 0},
    {"ubo array index #", set_block_index, 0},
    {0},
};
