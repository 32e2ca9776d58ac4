/* Reading uniforms, buffers and other tables by index. */
#include "raster/compile/lowering.h"
#include "raster/lanes/filtering.h"

rg_table rg_use_table(rg_lowering *self, rg_table_kind kind, uint32_t binding, uint32_t offset)
{
    rg_compiled *compiled = self->compiled;
    uint8_t number = (uint8_t)(kind * RG_MAX_BINDINGS + binding);
    if (!memchr(compiled->tables, number, compiled->table_count))
        compiled->tables[compiled->table_count++] = number;
    return (rg_table){number, offset};
}

static rg_ref read_by(rg_primitive primitive, rg_table table, rg_ref index, uint32_t immediate)
{
    return rg_graph_add(rg_recording,
                        (rg_graph_node){(uint8_t)primitive, table.number, .operands = {index},
                                        .immediate = immediate, .offset = (int32_t)(4 * table.offset)});
}

rg_ref rg_read_table(rg_table table, rg_ref index)
{
    if (!index)
        return read_by(RG_DO_WORD, table, 0, 0);
    return read_by(rg_node_at(rg_recording, index)->varies ? RG_DO_GATHER : RG_DO_WORD_AT, table, index, 0);
}

/* One load for each lane, and a transposition. */
void rg_read_four(rg_table table, rg_ref index, uint32_t shift, rg_ref four[4])
{
    rg_graph *graph = rg_recording;
    if (!rg_node_at(graph, index)->varies) {
        for (uint32_t i = 0; i < 4; i++)
            four[i] = rg_read_table((rg_table){table.number, table.offset + i}, u_shl(index, shift));
        return;
    }
    rg_ref zipped[2][2];
    for (uint32_t half = 0; half < 2; half++) {
        rg_ref first = read_by(RG_DO_FOURS, table, index, 4 * shift + 2 * half);
        rg_ref second = read_by(RG_DO_FOURS, table, index, 4 * shift + 2 * half + 1);
        zipped[half][0] = rg_graph_do(graph, RG_DO_ZIP_LOW, first, second);
        zipped[half][1] = rg_graph_do(graph, RG_DO_ZIP_HIGH, first, second);
    }
    for (uint32_t i = 0; i < 4; i++)
        four[i] = rg_graph_do(graph, i % 2 ? RG_DO_ZIP_HIGH_TWOS : RG_DO_ZIP_LOW_TWOS, zipped[0][i / 2],
                              zipped[1][i / 2]);
}

/* The words of a vector or matrix have one index plus constants. Where none needs clamping, they share loads.
 */
static rg_ref read_uniform(rg_lowering *self, rg_ref index)
{
    const rg_graph_node *sum = rg_node_at(self->graph, index);
    uint32_t count = self->compiled->state.uniform_count, word = 0;
    rg_ref base = index;
    if (sum->primitive == RG_DO_ADD && rg_graph_is_constant(self->graph, sum->operands[1], &word))
        base = sum->operands[0];
    else
        word = 0;
    if ((uint64_t)rg_node_at(self->graph, base)->most + (word | 3) >= count)
        return rg_read_table(rg_use_table(self, RG_TABLE_UNIFORMS, 0, 0), u_min(index, splat(count - 1)));
    rg_ref four[4];
    rg_read_four(rg_use_table(self, RG_TABLE_UNIFORMS, 0, word & ~3u), base, 0, four);
    return four[word % 4];
}

static rg_ref read_mixed(rg_lowering *self, uint32_t buffer, const rg_ref *operands)
{
    rg_ref length = rg_read_table(rg_use_table(self, RG_TABLE_SQUARES_LENGTH, buffer, 0), 0), square[4];
    rg_ref index = u_min(operands[0], u_sub(u_shr(length, 1), splat(2)));
    rg_read_four(rg_use_table(self, RG_TABLE_SQUARES, buffer, 0), index, 1, square);
    return filter_in_sixteenths(square, operands[1], operands[2]);
}

static rg_ref read_texture_words(rg_lowering *self, const rg_instruction *instruction, rg_ref index)
{
    uint32_t texture = instruction->immediate % RG_MAX_BINDINGS,
             field = offsetof(rg_prepared_texture, word_count) / 4;
    rg_ref count = rg_read_table(rg_use_table(self, RG_TABLE_TEXTURE, texture, field), 0), four[4];
    rg_table words = rg_use_table(self, RG_TABLE_TEXTURE_WORDS, texture, 0);
    if (instruction->op == RG_OP_TEXTURE_WORD)
        return rg_read_table(words, u_min(index, last_of(count)));
    rg_read_four(words, u_min(index, u_sub(count, splat(4))), 0, four);
    return four[instruction->immediate / RG_MAX_BINDINGS];
}

rg_ref rg_lower_read(rg_lowering *self, const rg_instruction *instruction, const rg_ref *operands)
{
    uint32_t n = instruction->immediate;
    switch (instruction->op) {
    case RG_OP_UNIFORM_AT: return read_uniform(self, operands[0]);
    case RG_OP_READ: {
        rg_ref last = last_of(rg_read_table(rg_use_table(self, RG_TABLE_BUFFER_LENGTH, n, 0), 0));
        return rg_read_table(rg_use_table(self, RG_TABLE_BUFFER, n, 0), u_min(operands[0], last));
    }
    case RG_OP_READ_MIXED: return read_mixed(self, n, operands);
    case RG_OP_TEXTURE_WORD:
    case RG_OP_TEXTURE_FOUR: return read_texture_words(self, instruction, operands[0]);
    default: self->graph->failed = true; return 0;
    }
}
