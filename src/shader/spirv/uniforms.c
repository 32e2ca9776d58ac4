/* Lays out the uniform words of a draw, which hold the uniforms and constant tables of both stages. A
   sampler takes one word, for the number of its binding. */
#include "shader/spirv/lowering.h"

#include "shader/spirv/arithmetic.h"

#include <stdlib.h>
#include <string.h>

static void add_uniform(rg_lowering *low, const char *name, const rg_spv_type *type, rg_uniform uniform)
{
    rg_spv_linker *linker = low->linker;
    rg_shader *shader = linker->shader;
    rg_spv_reserve(low, &shader->uniforms, &linker->uniform_capacity, shader->uniform_count + (size_t)1,
                   sizeof uniform);
    uniform.is_array = type->kind == RG_SPV_ARRAY;
    uniform.count = uniform.is_array ? type->length : 1;
    type = uniform.is_array ? type->element : type;
    uniform.scalar = type->scalar;
    uniform.sampler_type = type->sampler_type;
    uniform.columns = type->kind == RG_SPV_MATRIX ? type->length : 1;
    uniform.rows = type->size / uniform.columns;
    uniform.name = strdup(name);
    if (!uniform.name)
        rg_spv_fail(low, RG_ERROR_MEMORY, "out of memory");
    shader->uniforms[shader->uniform_count++] = uniform;
    linker->word_uses[uniform.word].is_sampler = type->scalar == RG_SCALAR_SAMPLER;
    linker->word_uses[uniform.word].sampler_type = (uint8_t)type->sampler_type;
}

static void flatten(rg_lowering *low, const char *name, const rg_spv_type *type, rg_uniform uniform)
{
    if (type->kind != RG_SPV_STRUCT && (type->kind != RG_SPV_ARRAY || (type->element->kind < RG_SPV_ARRAY &&
                                                                       type->scalar != RG_SCALAR_SAMPLER))) {
        add_uniform(low, name, type, uniform);
        return;
    }
    for (uint32_t i = 0; i < type->length; i++) {
        rg_uniform part = uniform;
        const rg_spv_type *part_type = rg_spv_part(low, type, i, &part.word);
        flatten(low,
                type->kind == RG_SPV_ARRAY
                    ? rg_spv_format(low, "%s[%u]", name, i)
                    : rg_spv_format(low, "%s%s%s", name, *name ? "." : "", type->members[i].notes.name),
                part_type, part);
    }
}

/* A block without an instance name goes by its own, and to OpenGL every block does. */
static const char *shared_name(const rg_lowering *low, const rg_spv_variable *variable)
{
    if (low->opengl && rg_spv_block_of(variable->type))
        return rg_spv_block_of(variable->type)->notes.name;
    return *variable->notes.name ? variable->notes.name : variable->type->notes.name;
}

/* The fragment stage is lowered first. */
static const rg_spv_variable *find_twin(rg_lowering *low, const rg_spv_variable *variable)
{
    if (low->stage == RG_STAGE_FRAGMENT)
        return NULL;
    for (const rg_spv_variable *other = low->linker->stages[RG_STAGE_FRAGMENT].globals; other;
         other = other->next) {
        rg_spv_spend(low, 1);
        if (!other->cells && !other->type->unsupported &&
            strcmp(shared_name(low, other), shared_name(low, variable)) == 0)
            return other;
    }
    return NULL;
}

/* To OpenGL, blocks of several dimensions are one list. */
static const rg_spv_type *public_type(rg_lowering *low, const rg_spv_type *type)
{
    const rg_spv_type *block = rg_spv_block_of(type);
    if (!low->opengl || !block || block == type || !block->size)
        return type;
    rg_spv_type *list = rg_spv_allocate(low, 1, sizeof *list);
    *list = *type;
    list->element = block;
    list->length = type->size / block->size;
    return list;
}

void rg_spv_declare_uniform(rg_lowering *low, rg_spv_variable *variable)
{
    rg_spv_linker *linker = low->linker;
    rg_shader *shader = linker->shader;
    const rg_spv_variable *twin = find_twin(low, variable);
    if (twin && !rg_spv_same_type(low, twin->type, variable->type))
        rg_spv_fail_link(low, "uniform ", shared_name(low, variable),
                         " has different types in the vertex and fragment shaders");
    if (twin) {
        variable->word = twin->word;
    } else {
        if (variable->type->size > RG_MAX_UNIFORM_WORDS - shader->word_count)
            rg_spv_fail(low, RG_ERROR_LIMIT, "the uniforms hold more than the limit of %d numbers",
                        RG_MAX_UNIFORM_WORDS);
        variable->word = shader->word_count;
        shader->word_count += variable->type->size;
        memset(linker->words + variable->word, 0, variable->type->size * sizeof *linker->words);
        flatten(
            low, *variable->notes.name ? shared_name(low, variable) : "", public_type(low, variable->type),
            (rg_uniform){.word = variable->word, .in_block = variable->storage == SpvStorageClassUniform});
    }
    rg_spv_opengl_bind(low, shared_name(low, variable), variable, twin);
    for (uint32_t i = 0; variable->initial && i < variable->type->size; i++)
        if (!linker->word_uses[variable->word + i].is_sampler)
            linker->word_uses[variable->word + i].is_initialised = rg_builder_is_constant(
                low->builder, variable->initial[i], &linker->words[variable->word + i]);
}

static void mark_read(rg_lowering *low, uint32_t word)
{
    rg_spv_linker *linker = low->linker;
    if (linker->word_uses[word].is_sampler && !linker->word_uses[word].is_read) {
        if (!linker->has_stage[RG_STAGE_FRAGMENT] && linker->shader->binding_count == 0)
            linker->shader->binding_count = 1; /* the built-in fragment stage reads the first */
        if (linker->shader->binding_count == RG_MAX_BINDINGS)
            rg_spv_fail(low, RG_ERROR_LIMIT, "the shader reads more than the limit of %d textures",
                        RG_MAX_BINDINGS);
        linker->binding_types[linker->shader->binding_count] = linker->word_uses[word].sampler_type;
        linker->words[word] = linker->shader->binding_count++;
    }
    linker->word_uses[word].is_read = true;
}

rg_value rg_spv_read_uniform(rg_lowering *low, rg_spv_pointer pointer, uint32_t component)
{
    rg_builder *b = low->builder;
    const rg_spv_variable *variable = pointer.variable;
    uint32_t word = variable->word + pointer.offset + component;
    if (variable->type->unsupported)
        rg_spv_unsupported(low, variable->type->unsupported);
    mark_read(low, word);
    if (pointer.dynamic) {
        rg_spv_spend(low, pointer.reach / pointer.stride / 16);
        for (uint32_t place = pointer.stride; place <= pointer.reach; place += pointer.stride)
            mark_read(low, word + place);
        return rg_op1(b, RG_OP_UNIFORM_AT, rg_with_bits(b, RG_OP_ADD, pointer.dynamic, word));
    }
    if (low->linker->word_uses[word].is_sampler)
        return rg_bits(b, low->linker->words[word]);
    rg_value value = rg_uniform_word(b, word);
    rg_spv_label(low, value, variable->notes.name, variable->type, pointer.offset + component);
    return value;
}

bool rg_spv_place_table(rg_lowering *low, const rg_spv_cell *cells, uint32_t count, uint32_t *word)
{
    rg_spv_linker *linker = low->linker;
    uint32_t used = linker->shader->word_count, *copy = linker->words + used;
    if (count > RG_MAX_UNIFORM_WORDS - used)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (!rg_builder_is_constant(low->builder, cells[i].value, &copy[i])) {
            rg_spv_spend(low, i / 4);
            return false;
        }
    }
    /* An equal table may be there already. */
    rg_spv_spend(low, used / 16 + count / 4);
    for (*word = 0; *word < used; ++*word) {
        if (linker->word_uses[*word].table_length != count)
            continue;
        rg_spv_spend(low, count / 16);
        if (memcmp(linker->words + *word, copy, count * sizeof *copy) == 0)
            return true;
    }
    linker->word_uses[used].table_length = count;
    linker->shader->word_count += count;
    return true;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const rg_uniform *)a)->name, ((const rg_uniform *)b)->name);
}

void rg_spv_finish_uniforms(rg_lowering *low)
{
    rg_spv_linker *linker = low->linker;
    rg_shader *shader = linker->shader;
    if (shader->uniform_count)
        qsort(shader->uniforms, shader->uniform_count, sizeof *shader->uniforms, compare_names);
    for (uint32_t i = 0; i < shader->uniform_count; i++) {
        rg_uniform *uniform = &shader->uniforms[i];
        if (i > 0 && compare_names(uniform - 1, uniform) == 0)
            rg_spv_fail_link(low, "the two stages declare uniform ", uniform->name, " in different blocks");
        for (uint32_t k = 0; k < uniform->rows * uniform->columns * uniform->count; k++)
            uniform->is_read |= linker->word_uses[uniform->word + k].is_read;
        uniform->has_initialiser = linker->word_uses[uniform->word].is_initialised;
        uniform->binding = linker->words[uniform->word];
    }
    shader->words = calloc(shader->word_count + 1, sizeof *shader->words);
    if (!shader->words)
        rg_spv_fail(low, RG_ERROR_MEMORY, "out of memory");
    memcpy(shader->words, linker->words, shader->word_count * sizeof *shader->words);
}
