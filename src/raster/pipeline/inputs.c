/* The steps that bring values into a kernel, textures aside. */
#include "raster/lanes/filtering.h"
#include "raster/pipeline/pipeline.h"

static void read_words(rg_worker *worker, const rg_step *step, const uint32_t *words, uint32_t count)
{
    uint32_t *result = worker->memory + step->result;
    source index = source_of(worker, step->operands[0]);
    /* An array of uniforms is mostly indexed by a loop's counter. */
    if (step->op == RG_OP_UNIFORM_AT && (!index.step || all_equal(index.words, worker->batch.lanes))) {
        fill(result, worker->batch.lanes, words[rg_umin(index.words[0], count - 1)]);
        return;
    }
    FOR_EACH_VECTOR (lane, worker->batch.lanes)
        store(result + lane, u_min(next_vector(&index), splat(count - 1)));
    FOR_EACH_VECTOR (lane, worker->batch.lanes)
        store(result + lane, gather(words, result + lane));
}

static void read_mixed(rg_worker *worker, const rg_step *step, const rg_buffer_desc *buffer)
{
    uint32_t *result = worker->memory + step->result, *indices = worker->scratch[0];
    const uint32_t *words = buffer->words;
    size_t lanes = worker->batch.lanes;
    if (buffer->word_count < 4) {
        fill(result, lanes, 0);
        return;
    }
    source index = source_of(worker, step->operands[0]);
    source x = source_of(worker, step->operands[1]), y = source_of(worker, step->operands[2]);
    lanes_u last = splat(buffer->word_count / 2 - 2);
    FOR_EACH_VECTOR (lane, lanes)
        store(indices + lane, u_min(next_vector(&index), last));
    FOR_EACH_VECTOR (lane, lanes) {
        lanes_u t[4];
        gather_four(words, indices + lane, 2, t);
        store(result + lane, filter_in_sixteenths(t, next_vector(&x), next_vector(&y)));
    }
}

static void read_texture_words(rg_worker *worker, const rg_step *step)
{
    const rg_texture_binding *binding =
        &worker->job->command->draw.textures[step->immediate % RG_MAX_BINDINGS];
    const rg_prepared_texture *texture = worker->pass->textures[binding->texture.id - 1];
    read_words(worker, step, texture->words + step->immediate / RG_MAX_BINDINGS,
               texture->word_count - (step->op == RG_OP_TEXTURE_FOUR ? 3 : 0));
}

/* Reads all of an attribute's components at once, since a kernel mostly wants them one after another. */
static void unpack_attribute(rg_worker *worker, const rg_name *input)
{
    rg_batch *batch = &worker->batch;
    const rg_attribute *attribute = rg_mesh_attribute(worker->job->mesh, input->text);
    const uint32_t *numbers = attribute ? batch->vertices : batch->instances;
    if (!attribute)
        attribute = rg_draw_attribute(worker->pass->frame, &worker->job->command->draw, input->text);
    batch->unpacked = input;
    batch->unpacked_count = attribute ? attribute->components : 0;
    if (!attribute)
        return;
    const uint32_t *values = (const uint32_t *)attribute->values;
    size_t components = attribute->components;
    FOR_EACH_VECTOR (lane, batch->lanes) {
        lanes_u four[4];
        gather_four(values, numbers + lane, components, four);
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++)
            store(batch->components[i] + lane, four[i]);
    }
}

static void read_attribute(rg_worker *worker, const rg_name *input, uint32_t component, uint32_t *result)
{
    const rg_batch *batch = &worker->batch;
    if (batch->unpacked != input)
        unpack_attribute(worker, input);
    if (component < batch->unpacked_count) {
        memcpy(result, batch->components[component], batch->lanes * sizeof *result);
        return;
    }
    bool one = component == 3 || (!batch->unpacked_count && strcmp(input->text, "color") == 0);
    fill(result, batch->lanes, rg_bits_of(one ? 1.0f : 0.0f));
}

/* Within its instance. */
static uint32_t primitive_number(const rg_worker *worker, size_t setup)
{
    uint32_t number = worker->setups.primitive[setup], count = worker->job->primitive_count;
    return number < count ? number : number % count;
}

static const uint32_t *primitive_words(const rg_worker *worker, size_t setup)
{
    const rg_mesh_desc *mesh = worker->job->mesh;
    return mesh->primitive_words + (size_t)primitive_number(worker, setup) * mesh->words_per_primitive;
}

RG_INLINE uint32_t value_of_primitive(const rg_worker *worker, rg_op op, uint32_t n, size_t setup)
{
    switch (op) {
    case RG_OP_FRONT_FACING: return faces_front(worker, setup) ? UINT32_MAX : 0;
    case RG_OP_PRIMITIVE: return primitive_words(worker, setup)[n];
    case RG_OP_PRIMITIVE_INDEX: return primitive_number(worker, setup);
    default: return varyings_of(worker, setup, 2)[n];
    }
}

RG_INLINE void read_per_primitive(const rg_worker *worker, rg_op op, uint32_t n, uint32_t *result)
{
    const rg_batch *batch = &worker->batch;
    for (const rg_stamp_run *run = batch->runs, *end = run + batch->run_count; run < end; run++) {
        uint32_t value = value_of_primitive(worker, op, n, run->setup);
        size_t lanes = (size_t)run->count * LANES;
        fill(result, lanes, value);
        result += lanes;
    }
}

/* A 64-bit value in each lane. */
typedef struct {
    lanes_u low, high;
} wide;

RG_INLINE wide wide_add(wide a, wide b)
{
    lanes_u low = a.low + b.low;
    return (wide){low, a.high + b.high + 1 + comparison_to_lanes(u_less_equal(b.low, low))};
}

/* `value` in the lanes whose number has `bit` set, and 0 in the others. */
RG_INLINE wide wide_where(uint32_t bit, uint64_t value)
{
    lanes_u chosen = comparison_to_lanes(u_equal(lane_numbers() & bit, splat(bit)));
    return (wide){chosen & (uint32_t)value, chosen & (uint32_t)(value >> 32)};
}

RG_INLINE wide offsets_in_stamp(uint64_t per_x, uint64_t per_y)
{
    wide offsets = wide_add(wide_where(1, per_x), wide_where(STAMP_WIDTH, LANES > 1 ? per_y : 0));
    if (STAMP_WIDTH == 4)
        offsets = wide_add(offsets, wide_where(2, 2 * per_x));
    if (STAMP_HEIGHT == 4)
        offsets = wide_add(offsets, wide_where(8, 2 * per_y));
    return offsets;
}

static void read_plane(const rg_worker *worker, uint32_t first_word, uint32_t *result)
{
    const rg_batch *batch = &worker->batch;
    const rg_stamp *stamp = batch->stamps;
    for (const rg_stamp_run *run = batch->runs, *end = run + batch->run_count; run < end; run++) {
        uint64_t terms[3];
        memcpy(terms, primitive_words(worker, run->setup) + first_word, sizeof terms);
        uint64_t at_tile =
            terms[0] + (uint64_t)worker->tile.left * terms[1] + (uint64_t)worker->tile.top * terms[2];
        uint64_t per_column = terms[1] * STAMP_WIDTH, per_row = terms[2] * STAMP_HEIGHT;
        wide offsets = offsets_in_stamp(terms[1], terms[2]);
        for (const rg_stamp *last = stamp + run->count; stamp < last; stamp++, result += LANES) {
            uint64_t corner = at_tile + stamp_column(*stamp) * per_column + stamp_row(*stamp) * per_row;
            store(result,
                  wide_add((wide){splat((uint32_t)corner), splat((uint32_t)(corner >> 32))}, offsets).high);
        }
    }
}

RG_INLINE void read_per_stamp(const rg_worker *worker, rg_op op, uint32_t *result)
{
    const rg_stamp *stamps = worker->batch.stamps;
    position corner = first_stamp((float)worker->tile.left, (float)worker->tile.top);
    FOR_EACH_VECTOR (lane, worker->batch.lanes) {
        rg_stamp stamp = stamps[lane / LANES];
        position at = stamp_position(worker, stamp, corner);
        store(result + lane, (lanes_u)trunc_to_int(op == RG_OP_PIXEL_X ? at.x : at.y));
    }
}

static void read_target(const rg_worker *worker, const uint32_t *words, uint32_t *result)
{
    const rg_stamp *stamps = worker->batch.stamps;
    FOR_EACH_VECTOR (lane, worker->batch.lanes)
        store(result + lane, load(words + stamp_offset(stamps[lane / LANES])));
}

void RG_ISA(rg_read_input)(rg_worker *worker, const rg_step *step)
{
    const rg_draw_desc *draw = &worker->job->command->draw;
    uint32_t *result = worker->memory + step->result;
    uint32_t n = step->immediate;
    switch (step->op) {
    case RG_OP_UNIFORM: fill(result, worker->batch.lanes, draw->uniforms[n]); break;
    case RG_OP_UNIFORM_AT: read_words(worker, step, draw->uniforms, draw->uniform_count); break;
    case RG_OP_READ: {
        const rg_buffer_desc *buffer = &worker->pass->frame->buffers[draw->buffers[n].id - 1];
        read_words(worker, step, buffer->words, buffer->word_count);
        break;
    }
    case RG_OP_READ_MIXED:
        read_mixed(worker, step, &worker->pass->frame->buffers[draw->buffers[n].id - 1]);
        break;
    case RG_OP_TEXTURE_WORD:
    case RG_OP_TEXTURE_FOUR: read_texture_words(worker, step); break;
    case RG_OP_ATTRIBUTE: read_attribute(worker, &worker->kernel->inputs[n / 4], n % 4, result); break;
    case RG_OP_VERTEX_INDEX:
        memcpy(result, worker->batch.vertices, worker->batch.lanes * sizeof *result);
        break;
    case RG_OP_INSTANCE_INDEX:
        memcpy(result, worker->batch.instances, worker->batch.lanes * sizeof *result);
        break;
    case RG_OP_PRIMITIVE_INDEX: read_per_primitive(worker, RG_OP_PRIMITIVE_INDEX, n, result); break;
    case RG_OP_POINT_COORD: RG_ISA(rg_interpolate_point_coord)(worker, n, result); break;
    case RG_OP_VARYING_FLAT: read_per_primitive(worker, RG_OP_VARYING_FLAT, n, result); break;
    case RG_OP_FRONT_FACING: read_per_primitive(worker, RG_OP_FRONT_FACING, n, result); break;
    case RG_OP_PRIMITIVE: read_per_primitive(worker, RG_OP_PRIMITIVE, n, result); break;
    case RG_OP_PLANE: read_plane(worker, n, result); break;
    case RG_OP_PIXEL_X: read_per_stamp(worker, RG_OP_PIXEL_X, result); break;
    case RG_OP_PIXEL_Y: read_per_stamp(worker, RG_OP_PIXEL_Y, result); break;
    case RG_OP_TARGET_COLOR:
    case RG_OP_TARGET_PLANE: read_target(worker, worker->planes[n], result); break;
    case RG_OP_BLEND_CONSTANT: fill(result, worker->batch.lanes, rg_bits_of(draw->blend.constant[n])); break;
    case RG_OP_FRAGMENT_Z: RG_ISA(rg_interpolate_z)(worker, result); break;
    case RG_OP_FRAGMENT_Q: RG_ISA(rg_interpolate_q)(worker, result); break;
    default: break; /* interpolated varyings are already in their registers */
    }
}
