/* What the compiler's shared middle asks of an instruction set. */
#ifndef RG_RASTER_COMPILE_TARGET_H
#define RG_RASTER_COMPILE_TARGET_H

#include "raster/array.h"
#include "raster/replay.h"

/* Primitives on one vector, with operands a, b, c and the immediate n. A mask's lanes are all ones or zero.
 */
typedef enum {
    /* On two operands, in either order. */
    RG_DO_FADD,
    RG_DO_FMUL,
    RG_DO_FEQ,
    RG_DO_ADD,
    RG_DO_MUL,
    RG_DO_AND,
    RG_DO_OR,
    RG_DO_XOR,
    RG_DO_SMIN,
    RG_DO_SMAX,
    RG_DO_UMIN,
    RG_DO_UMAX,
    RG_DO_EQ,
    RG_DO_PAIR_ADD,
    RG_DO_PAIR_MUL,
    RG_DO_PAIR_MUL_HIGH,
    RG_DO_PAIR_MUL_ROUNDED, /* (a b + 2^14) >> 15, where neither is -2^15 */
    RG_DO_PAIR_MIN,
    RG_DO_PAIR_MAX,

    /* On two operands. Shuffles, zips and narrowings work within each 128 bits. */
    RG_DO_FSUB,
    RG_DO_FDIV,
    RG_DO_FMIN,
    RG_DO_FMAX,
    RG_DO_FGT,
    RG_DO_FGE,
    RG_DO_SUB,
    RG_DO_SGT,
    RG_DO_AND_NOT, /* ~a & b */
    RG_DO_SHL,     /* by b, below 32 */
    RG_DO_SHR,
    RG_DO_SAR,
    RG_DO_SHL_ALL, /* by the low 64 bits of b, below 32 */
    RG_DO_SHR_ALL,
    RG_DO_SAR_ALL,
    RG_DO_PAIR_SUB,
    RG_DO_SHUFFLE,       /* the bytes of a that b numbers; 0x80 gives 0 */
    RG_DO_NARROW_WORDS,  /* to signed halves, saturating */
    RG_DO_NARROW_HALVES, /* to unsigned bytes, saturating */
    RG_DO_ZIP_LOW,
    RG_DO_ZIP_HIGH,
    RG_DO_ZIP_LOW_TWOS,
    RG_DO_ZIP_HIGH_TWOS,

    RG_DO_SELECT, /* a ? b : c, by a mask */

    /* On one operand. */
    RG_DO_FSQRT,
    RG_DO_FLOOR,
    RG_DO_CEIL,
    RG_DO_TRUNC,
    RG_DO_ROUND,
    RG_DO_TRUNC_TO_INT, /* these two need a value that fits */
    RG_DO_ROUND_TO_INT,
    RG_DO_ROUND_TO_UINT, /* saturating; NaN gives 0 */
    RG_DO_INT_TO_FLOAT,
    RG_DO_SHL_BY, /* n, from 1 */
    RG_DO_SHR_BY,
    RG_DO_SAR_BY,
    RG_DO_PAIR_SHL_BY,
    RG_DO_PAIR_SHR_BY,
    RG_DO_PAIR_SAR_BY,
    RG_DO_EVEN_FOURS, /* each even group of four lanes, twice */
    RG_DO_ODD_FOURS,

    /* On the words of a table, from `offset` bytes on. Operand a holds indices, and is given in memory. */
    RG_DO_WORD,    /* the first, in every lane */
    RG_DO_WORD_AT, /* the one that lane 0 names, in every lane */
    RG_DO_GATHER,
    RG_DO_FOURS,    /* for each 128 bits, the four from index << n / 4, by its lane n % 4 */
    RG_DO_LOAD_AT,  /* a vector from the word that lane 0 names */
    RG_DO_STORE_AT, /* b to there */
    RG_DO_SCATTER,  /* each lane of b, which is given in memory */

    RG_DO_MOVE, /* between registers, or a register and memory */

    /* Control; n is a label. */
    RG_DO_LABEL,
    RG_DO_JUMP,
    RG_DO_JUMP_IF_NONE, /* of the mask a */
    RG_DO_JUMP_IF_ANY,
    RG_DO_REPEAT, /* jumps, or returns false once the group has done so RG_MAX_ITERATIONS times */
    RG_DO_ENTER,  /* the start of the function */
    RG_DO_BEGIN_GROUP,
    RG_DO_NEXT_GROUP, /* moves the lanes on by `offset` bytes and jumps, or returns true after the last */

    RG_DO_COUNT
} rg_primitive;

/* A compiled kernel runs `groups` groups of a few vectors each, and at least one. False if a loop was too
   long to judge. */
typedef bool rg_kernel_function(const void *slots, void *lanes, const void *const *tables, size_t groups,
                                const void *constants, void *spills);

typedef enum { RG_IN_REGISTER, RG_IN_SLOTS, RG_IN_LANES, RG_IN_CONSTANTS, RG_IN_SPILLS } rg_storage;

typedef struct {
    uint8_t storage;
    int32_t at; /* the register, or the offset in bytes */
} rg_location;

typedef struct {
    uint8_t primitive, table;
    uint32_t immediate;
    int32_t offset;
    rg_location result, operands[3];
} rg_machine_instruction;

typedef struct {
    RG_ARRAY(uint8_t) bytes; /* has room for one more instruction's whenever an encoder is called */
    size_t jump;             /* where an encoder left a jump to be aimed */
    /* What an encoder remembers until the next label, counted from 1. */
    uint32_t loaded_table;
    uint8_t masked_registers[8], last_mask;
} rg_machine_code;

enum { RG_MOST_INSTRUCTION_BYTES = 640, RG_MOST_REGISTERS = 32 };

typedef struct rg_compile_target {
    rg_pipeline pipeline;
    uint32_t lanes, registers;
    uint32_t scratch;     /* the register that encodings use, */
    bool scratch_always;  /* or only gathers do */
    bool selects_by_sign; /* a selection, like a jump, looks only at a mask's top bits */
    bool (*has)(const struct rg_compile_target *target, rg_primitive primitive);
    /* The operand that may lie in memory, or -1. */
    int (*memory_operand)(const struct rg_compile_target *target, rg_primitive primitive);
    void (*encode)(const struct rg_compile_target *target, const rg_machine_instruction *instruction,
                   rg_machine_code *code);
    void (*aim_jump)(uint8_t *code, size_t jump, size_t destination);
} rg_compile_target;

extern const rg_compile_target rg_target_sse, rg_target_avx2, rg_target_avx512, rg_target_neon;

static inline bool rg_commutes(rg_primitive primitive)
{
    return primitive < RG_DO_FSUB;
}

static inline bool rg_jumps(rg_primitive primitive)
{
    return (primitive >= RG_DO_JUMP && primitive <= RG_DO_REPEAT) || primitive == RG_DO_NEXT_GROUP;
}

static inline bool rg_needs_memory(rg_primitive primitive, size_t operand)
{
    return primitive >= RG_DO_WORD_AT && primitive <= RG_DO_SCATTER &&
           (!operand || primitive == RG_DO_SCATTER);
}

static inline rg_location rg_in_register(uint32_t number)
{
    return (rg_location){RG_IN_REGISTER, (int32_t)number};
}

static inline rg_location rg_lane_in(rg_location vector, uint32_t lane)
{
    return (rg_location){vector.storage, vector.at + (int32_t)(4 * lane)};
}

#endif
