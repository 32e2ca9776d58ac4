/* Encoding for AArch64. */
#include "raster/bits.h"
#include "raster/compile/target.h"

/* The function's arguments stay where the caller put them. */
enum { LANES = 1, TABLES, GROUPS, INDEX = 9, TABLE, TURNS, FAR, VALUE, STACK = 31 };
enum { SCRATCH = 31 };

/* With the result in bits 0 to 4, a from bit 5 and b, or a shift's count, from bit 16. */
static const uint32_t opcodes[RG_DO_WORD] = {
    [RG_DO_FADD] = 0x4e20d400,
    [RG_DO_FSUB] = 0x4ea0d400,
    [RG_DO_FMUL] = 0x6e20dc00,
    [RG_DO_FDIV] = 0x6e20fc00,
    [RG_DO_FEQ] = 0x4e20e400,
    [RG_DO_FGT] = 0x6ea0e400,
    [RG_DO_FGE] = 0x6e20e400,
    [RG_DO_ADD] = 0x4ea08400,
    [RG_DO_SUB] = 0x6ea08400,
    [RG_DO_MUL] = 0x4ea09c00,
    [RG_DO_AND] = 0x4e201c00,
    [RG_DO_AND_NOT] = 0x4e601c00,
    [RG_DO_OR] = 0x4ea01c00,
    [RG_DO_XOR] = 0x6e201c00,
    [RG_DO_SMIN] = 0x4ea06c00,
    [RG_DO_SMAX] = 0x4ea06400,
    [RG_DO_UMIN] = 0x6ea06c00,
    [RG_DO_UMAX] = 0x6ea06400,
    [RG_DO_EQ] = 0x6ea08c00,
    [RG_DO_SGT] = 0x4ea03400,
    [RG_DO_SHL] = 0x6ea04400,
    [RG_DO_SHR] = 0x6ea04400,
    [RG_DO_SAR] = 0x4ea04400,
    [RG_DO_PAIR_ADD] = 0x4e608400,
    [RG_DO_PAIR_SUB] = 0x6e608400,
    [RG_DO_PAIR_MUL] = 0x4e609c00,
    [RG_DO_PAIR_MUL_HIGH] = 0x4e405800,
    [RG_DO_PAIR_MUL_ROUNDED] = 0x6e60b400,
    [RG_DO_PAIR_MIN] = 0x4e606c00,
    [RG_DO_PAIR_MAX] = 0x4e606400,
    [RG_DO_SHUFFLE] = 0x4e000000,
    [RG_DO_ZIP_LOW] = 0x4e803800,
    [RG_DO_ZIP_HIGH] = 0x4e807800,
    [RG_DO_ZIP_LOW_TWOS] = 0x4ec03800,
    [RG_DO_ZIP_HIGH_TWOS] = 0x4ec07800,
    [RG_DO_SELECT] = 0x6e601c00,
    [RG_DO_FSQRT] = 0x6ea1f800,
    [RG_DO_FLOOR] = 0x4e219800,
    [RG_DO_CEIL] = 0x4ea18800,
    [RG_DO_TRUNC] = 0x4ea19800,
    [RG_DO_ROUND] = 0x4e218800,
    [RG_DO_TRUNC_TO_INT] = 0x4ea1b800,
    [RG_DO_ROUND_TO_INT] = 0x4e21a800,
    [RG_DO_ROUND_TO_UINT] = 0x6e21a800,
    [RG_DO_INT_TO_FLOAT] = 0x4e21d800,
    [RG_DO_SHL_BY] = 0x4f205400,
    [RG_DO_SHR_BY] = 0x6f200400,
    [RG_DO_SAR_BY] = 0x4f200400,
    [RG_DO_PAIR_SHL_BY] = 0x4f105400,
    [RG_DO_PAIR_SHR_BY] = 0x6f100400,
    [RG_DO_PAIR_SAR_BY] = 0x4f100400,
};

#define BIT 0x6ea01c00u
#define BIF 0x6ee01c00u
#define NEG 0x6ea0b800u
#define SMULL 0x0e60c000u
#define SMULL2 0x4e60c000u
#define UMAXP 0x6ea0a400u
#define FMOV_TO_X 0x9e660000u
#define LD1R 0x4d40c800u
#define LD1_LANE 0x0d408000u
#define LDR_Q 0x3dc00000u
#define STR_Q 0x3d800000u
#define LDR_W 0xb9400000u
#define STR_W 0xb9000000u
#define LDR_X 0xf9400000u
#define ADD_NUMBER 0x91000000u
#define ADD_SHIFTED 0x8b000000u
#define SUBS_ONE 0xf1000400u
#define MOVZ 0xd2800000u
#define MOVK_HIGH 0xf2a00000u
#define BRANCH 0x14000000u
#define BRANCH_IF_EQUAL 0x54000000u
#define CBZ 0xb4000000u
#define CBNZ 0xb5000000u
#define RET 0xd65f03c0u

typedef rg_machine_code *encoder;

static void put(encoder out, uint32_t opcode, uint32_t result, uint32_t a, uint32_t b)
{
    uint32_t word = opcode | result | a << 5 | b << 16;
    memcpy(out->bytes.items + out->bytes.count, &word, sizeof word);
    out->bytes.count += sizeof word;
}

static void put_number(encoder out, uint32_t reg, uint32_t number)
{
    put(out, MOVZ, reg, number & 0xffff, 0);
    if (number >> 16)
        put(out, MOVK_HIGH, reg, number >> 16, 0);
}

static void put_sum(encoder out, uint32_t result, uint32_t base, uint32_t offset)
{
    if (offset >> 12) {
        put_number(out, FAR, offset);
        put(out, ADD_SHIFTED, result, base, FAR);
    } else if (offset || result != base) {
        put(out, ADD_NUMBER | offset << 10, result, base, 0);
    }
}

/* Loads or stores `size` bytes. */
static void put_access(encoder out, uint32_t opcode, uint32_t size, uint32_t reg, uint32_t base,
                       uint32_t offset)
{
    if (offset % size || offset / size >> 12) {
        put_sum(out, FAR, base, offset);
        put(out, opcode, reg, FAR, 0);
    } else {
        put(out, opcode | offset / size << 10, reg, base, 0);
    }
}

static void put_access_at(encoder out, uint32_t opcode, uint32_t size, uint32_t reg, rg_location place)
{
    static const uint8_t bases[] = {
        [RG_IN_SLOTS] = 0, [RG_IN_LANES] = LANES, [RG_IN_CONSTANTS] = 4, [RG_IN_SPILLS] = 5};
    put_access(out, opcode, size, reg, bases[place.storage], (uint32_t)place.at);
}

static void put_move(encoder out, rg_location to, rg_location from)
{
    if (to.storage != RG_IN_REGISTER)
        put_access_at(out, STR_Q, 16, (uint32_t)from.at, to);
    else if (from.storage != RG_IN_REGISTER)
        put_access_at(out, LDR_Q, 16, (uint32_t)to.at, from);
    else if (to.at != from.at)
        put(out, opcodes[RG_DO_OR], (uint32_t)to.at, (uint32_t)from.at, (uint32_t)from.at);
}

/* There is an instruction for each operand that the result may replace. */
static void put_selection(encoder out, uint32_t result, uint32_t mask, uint32_t yes, uint32_t no)
{
    if (result == no) {
        put(out, BIT, result, yes, mask);
    } else if (result == yes) {
        put(out, BIF, result, no, mask);
    } else {
        put_move(out, rg_in_register(result), rg_in_register(mask));
        put(out, opcodes[RG_DO_SELECT], result, yes, no);
    }
}

static void put_arithmetic(encoder out, const rg_machine_instruction *in)
{
    uint32_t opcode = opcodes[in->primitive], result = (uint32_t)in->result.at, n = in->immediate;
    uint32_t a = (uint32_t)in->operands[0].at, b = (uint32_t)in->operands[1].at;
    switch (in->primitive) {
    case RG_DO_SELECT: put_selection(out, result, a, b, (uint32_t)in->operands[2].at); break;
    case RG_DO_AND_NOT: put(out, opcode, result, b, a); break;
    case RG_DO_SHR:
    case RG_DO_SAR:
        put(out, NEG, SCRATCH, b, 0);
        put(out, opcode, result, a, SCRATCH);
        break;
    case RG_DO_PAIR_MUL_HIGH:
        put(out, SMULL, SCRATCH, a, b);
        put(out, SMULL2, result, a, b);
        put(out, opcode, result, SCRATCH, result);
        break;
    case RG_DO_SHL_BY:
    case RG_DO_PAIR_SHL_BY: put(out, opcode, result, a, n); break;
    case RG_DO_SHR_BY:
    case RG_DO_SAR_BY: put(out, opcode, result, a, 32 - n); break;
    case RG_DO_PAIR_SHR_BY:
    case RG_DO_PAIR_SAR_BY: put(out, opcode, result, a, 16 - n); break;
    default: put(out, opcode, result, a, in->primitive < RG_DO_SELECT ? b : 0);
    }
}

static void load_table(encoder out, const rg_machine_instruction *in)
{
    if (out->loaded_table != in->table + 1u)
        put_access(out, LDR_X, 8, TABLE, TABLES, 8u * in->table);
    out->loaded_table = in->table + 1u;
}

/* Leaves in INDEX the address of the word that a lane names, after a shift to the left by 0 or 1. The
   instruction's offset is still to be added. */
static void locate_word(encoder out, const rg_machine_instruction *in, uint32_t lane, uint32_t shift)
{
    load_table(out, in);
    put_access_at(out, LDR_W, 4, INDEX, rg_lane_in(in->operands[0], lane));
    put(out, ADD_SHIFTED | (2 + shift) << 10, INDEX, TABLE, INDEX);
}

static void put_table_access(encoder out, const rg_machine_instruction *in)
{
    uint32_t result = (uint32_t)in->result.at, offset = (uint32_t)in->offset;
    bool each_lane = in->primitive == RG_DO_GATHER || in->primitive == RG_DO_SCATTER;
    for (uint32_t lane = 0; lane < (each_lane ? 4 : 1); lane++) {
        locate_word(out, in, lane + in->immediate % 4, in->immediate / 4);
        if (in->primitive == RG_DO_SCATTER) {
            put_access_at(out, LDR_W, 4, VALUE, rg_lane_in(in->operands[1], lane));
            put_access(out, STR_W, 4, VALUE, INDEX, offset);
        } else if (in->primitive == RG_DO_STORE_AT) {
            put_access(out, STR_Q, 16, (uint32_t)in->operands[1].at, INDEX, offset);
        } else if (in->primitive == RG_DO_FOURS || in->primitive == RG_DO_LOAD_AT) {
            put_access(out, LDR_Q, 16, result, INDEX, offset);
        } else {
            put_sum(out, INDEX, INDEX, offset);
            put(out, lane ? LD1_LANE | lane / 2 << 30 | lane % 2 << 12 : LD1R, result, INDEX, 0);
        }
    }
}

/* Conditional branches reach only a megabyte, so they skip one that reaches further. */
static void put_jump(encoder out, uint32_t unless)
{
    if (unless)
        put(out, unless, 0, 2, 0);
    out->jump = out->bytes.count;
    put(out, BRANCH, 0, 0, 0);
}

/* The caller keeps the low halves of registers 8 to 15. */
static void put_count_down(encoder out, uint32_t counter, bool result_at_zero)
{
    put(out, SUBS_ONE, counter, counter, 0);
    put_jump(out, BRANCH_IF_EQUAL);
    for (uint32_t reg = 16; reg > 8; reg -= 2)
        put(out, 0x6cc10000 | (reg - 1) << 10, reg - 2, STACK, 0); /* ldp dN, dM, [sp], 16 */
    put_number(out, 0, result_at_zero);
    put(out, RET, 0, 0, 0);
}

static void put_control(encoder out, const rg_machine_instruction *in)
{
    uint32_t mask = (uint32_t)in->operands[0].at;
    switch (in->primitive) {
    case RG_DO_ENTER:
        for (uint32_t reg = 8; reg < 16; reg += 2)
            put(out, 0x6dbf0000 | (reg + 1) << 10, reg, STACK, 0); /* stp dN, dM, [sp, -16]! */
        break;
    case RG_DO_JUMP: put_jump(out, 0); break;
    case RG_DO_JUMP_IF_NONE:
    case RG_DO_JUMP_IF_ANY:
        put(out, UMAXP, SCRATCH, mask, mask);
        put(out, FMOV_TO_X, INDEX, SCRATCH, 0);
        put_jump(out, (in->primitive == RG_DO_JUMP_IF_NONE ? CBNZ : CBZ) | INDEX);
        break;
    case RG_DO_BEGIN_GROUP: put_number(out, TURNS, RG_MAX_ITERATIONS); break;
    case RG_DO_REPEAT: put_count_down(out, TURNS, false); break;
    case RG_DO_NEXT_GROUP:
        put_sum(out, LANES, LANES, (uint32_t)in->offset);
        put_count_down(out, GROUPS, true);
        break;
    default: break;
    }
}

static void encode(const rg_compile_target *target, const rg_machine_instruction *in, rg_machine_code *out)
{
    (void)target;
    if (in->primitive < RG_DO_WORD) {
        put_arithmetic(out, in);
    } else if (in->primitive == RG_DO_WORD) {
        load_table(out, in);
        put_sum(out, INDEX, TABLE, (uint32_t)in->offset);
        put(out, LD1R, (uint32_t)in->result.at, INDEX, 0);
    } else if (in->primitive < RG_DO_MOVE) {
        put_table_access(out, in);
    } else if (in->primitive == RG_DO_MOVE) {
        put_move(out, in->result, in->operands[0]);
    } else {
        put_control(out, in);
    }
}

static bool has(const rg_compile_target *target, rg_primitive primitive)
{
    (void)target;
    return primitive >= RG_DO_WORD || opcodes[primitive];
}

static int memory_operand(const rg_compile_target *target, rg_primitive primitive)
{
    (void)target;
    (void)primitive;
    return -1;
}

static void aim_jump(uint8_t *code, size_t jump, size_t destination)
{
    uint32_t word = BRANCH | ((uint32_t)(destination - jump) / 4 & 0x03ffffff);
    memcpy(code + jump, &word, sizeof word);
}

const rg_compile_target rg_target_neon = {RG_PIPELINE_NEON, 4,      32,      SCRATCH, true, false, has,
                                          memory_operand,   encode, aim_jump};
