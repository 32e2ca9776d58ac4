#include "raster/kernel_cache.h"

#include "raster/builtin.h"

#include <stdlib.h>

static uint32_t *bucket_of(const rg_kernel_cache *cache, const rg_cached_kernel *key)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    uint64_t words[(sizeof key->state + 7) / 8] = {0}, hash = key->program * golden_ratio;
    memcpy(words, &key->state, sizeof key->state);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        hash = ((hash >> 32) ^ hash ^ words[i]) * golden_ratio;
    return &cache->buckets[(hash >> 32) * cache->bucket_count >> 32];
}

static const rg_kernel *find(const rg_kernel_cache *cache, const rg_cached_kernel *key)
{
    for (uint32_t at = *bucket_of(cache, key); at; at = cache->kernels.items[at - 1].next_in_bucket) {
        const rg_cached_kernel *other = &cache->kernels.items[at - 1];
        if (other->program == key->program && memcmp(&other->state, &key->state, sizeof key->state) == 0)
            return other->kernel;
    }
    return NULL;
}

static bool is_traced(const rg_kernel_cache *cache, const rg_program_desc *program)
{
    return cache->tracing && program->stage == RG_STAGE_FRAGMENT;
}

static rg_kernel *compile_as_it_is(const rg_kernel_cache *cache, const rg_program_desc *program,
                                   rg_error *error)
{
    rg_kernel *kernel = rg_kernel_compile(program, cache->lanes, is_traced(cache, program));
    if (!kernel)
        rg_fail_memory(error);
    return kernel;
}

static rg_kernel *compile(rg_kernel_cache *cache, const rg_program_desc *program,
                          const rg_kernel_state *state, rg_error *error)
{
    if (rg_kernel_state_is_plain(state))
        return compile_as_it_is(cache, program, error);
    rg_builder *builder = rg_builder_create(program->stage);
    rg_program_desc copy;
    rg_kernel *kernel = NULL;
    if (!rg_specialise(program, state, is_traced(cache, program), builder)) {
        rg_fail_memory(error);
    } else if (rg_builder_finish(builder, &copy, error)) {
        copy.name = program->name;
        copy.inputs = program->inputs;
        cache->specialised_instructions += copy.instruction_count;
        if (rg_within_limit(cache->specialised_instructions, RG_MAX_SPECIALISED_INSTRUCTIONS,
                            "instructions in programs rewritten for their textures and targets", error))
            kernel = compile_as_it_is(cache, &copy, error);
    }
    rg_builder_destroy(builder);
    return kernel;
}

static rg_kernel *create(rg_kernel_cache *cache, const rg_cached_kernel *key, rg_stage stage, rg_error *error)
{
    if (key->program >= RG_BUILTIN_VARIANTS)
        return compile(cache, &cache->frame->programs[key->program - RG_BUILTIN_VARIANTS], &key->state,
                       error);
    rg_builder *builder = rg_builder_create(stage);
    rg_program_desc program;
    rg_kernel *kernel = rg_builtin_build(key->program, builder, &program, error)
                            ? compile(cache, &program, &key->state, error)
                            : NULL;
    rg_builder_destroy(builder);
    return kernel;
}

/* A draw needs at most two kernels, so there are always as many buckets as kernels. */
static bool make_room(rg_kernel_cache *cache)
{
    if (!cache->buckets) {
        cache->bucket_count = 2 * cache->frame->command_count;
        cache->buckets = calloc(cache->bucket_count, sizeof *cache->buckets);
    }
    return cache->buckets && rg_array_reserve(&cache->kernels.items, &cache->kernels.capacity,
                                              cache->kernels.count + 1, sizeof *cache->kernels.items);
}

const rg_kernel *rg_kernel_cache_get(rg_kernel_cache *cache, const rg_command *command, rg_stage stage,
                                     rg_error *error)
{
    if (!make_room(cache)) {
        rg_fail_memory(error);
        return NULL;
    }
    const rg_draw_desc *draw = &command->draw;
    uint32_t program = (stage == RG_STAGE_VERTEX ? draw->vertex_program : draw->fragment_program).id;
    rg_cached_kernel key = {
        .program =
            program ? RG_BUILTIN_VARIANTS + program - 1 : rg_builtin_variant(cache->frame, draw, stage),
        .state = rg_kernel_state_of(cache->frame, command, stage),
    };
    const rg_kernel *known = find(cache, &key);
    if (known)
        return known;
    key.kernel = create(cache, &key, stage, error);
    if (!key.kernel)
        return NULL;
    uint32_t *bucket = bucket_of(cache, &key);
    key.next_in_bucket = *bucket;
    cache->kernels.items[cache->kernels.count++] = key;
    *bucket = (uint32_t)cache->kernels.count;
    return key.kernel;
}

void rg_kernel_cache_release(rg_kernel_cache *cache)
{
    for (size_t i = 0; i < cache->kernels.count; i++)
        rg_kernel_destroy(cache->kernels.items[i].kernel);
    free(cache->kernels.items);
    free(cache->buckets);
}
