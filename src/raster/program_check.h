/* Deciding whether a lane program is well formed. */
#ifndef RG_RASTER_PROGRAM_CHECK_H
#define RG_RASTER_PROGRAM_CHECK_H

#include "raster/program.h"

/* The least that a draw must supply to the program. */
typedef struct {
    uint32_t uniform_words, textures, buffers, primitive_words;
    uint8_t sampler_types[RG_MAX_BINDINGS]; /* for each texture, bit t if it is taken for rg_sampler_type t */
    uint32_t used_textures;                 /* bit n if any operation names texture n */
    uint32_t offset_textures;               /* and if one that takes offsets does */
    uint64_t planes_read, planes_written;   /* a bit each */
    bool float_colors, reads_packed_color;
    bool internal; /* it has operations that only the renderer may use */
} rg_program_needs;

bool rg_program_check(const rg_program_desc *program, rg_program_needs *needs, rg_error *error);

/* For a pure operation other than CONSTANT. */
bool rg_op_takes_immediate(rg_op op, uint32_t n);

static inline bool rg_op_opens_construct(rg_op op)
{
    return op == RG_OP_BLOCK || op == RG_OP_IF || op == RG_OP_LOOP;
}

static inline bool rg_op_reads_texel(rg_op op)
{
    return op == RG_OP_SAMPLE || op == RG_OP_SAMPLE_LEVEL || op == RG_OP_FETCH ||
           (op >= RG_OP_LOOKUP && op <= RG_OP_FETCH_LAYER);
}

static inline bool rg_op_uses_texture(rg_op op)
{
    return (op >= RG_OP_SAMPLE && op <= RG_OP_TEXTURE_LEVELS) ||
           (op >= RG_OP_LOOKUP && op <= RG_OP_TEXTURE_LAYERS);
}

/* The parts of rg_lookup_immediate. */
static inline rg_sampler_type rg_lookup_type(uint32_t n)
{
    return (rg_sampler_type)(n >> 4 & 15);
}

static inline uint32_t rg_lookup_channel(uint32_t n)
{
    return n >> 8;
}

static inline bool rg_op_gives_color(rg_op op)
{
    return rg_op_reads_texel(op) || op == RG_OP_PACK || op == RG_OP_MODULATE || op == RG_OP_PAIR_JOIN ||
           op == RG_OP_TARGET_COLOR;
}

#endif
