/* Encoding for SSE4.1, AVX2 and AVX-512, whose opcodes are the same behind three kinds of prefix. */
#include "raster/bits.h"
#include "raster/compile/target.h"

enum { PLAIN, P66, PF3 };
enum { M0F = 1, M0F38, M0F3A };
enum { RAX, RCX, RDX, RSI = 6, RDI, R8, R9, R10, R11 };
/* The function's arguments stay where the caller put them. */
enum { INDEX = RAX, GROUPS = RCX, TABLES = RDX, TABLE = R10, TURNS = R11 };
enum { NO_BYTE = -1, MASKS = 7 };

typedef enum { MISSING, BINARY, UNARY, SHIFT, COMPARISON } form;

typedef struct {
    uint8_t form, prefix, map, opcode;
    int16_t byte; /* after the operands; for a shift, the opcode's extension */
} opcode;

static const opcode opcodes[RG_DO_WORD] = {
    [RG_DO_FADD] = {BINARY, PLAIN, M0F, 0x58, NO_BYTE},
    [RG_DO_FMUL] = {BINARY, PLAIN, M0F, 0x59, NO_BYTE},
    [RG_DO_FSUB] = {BINARY, PLAIN, M0F, 0x5c, NO_BYTE},
    [RG_DO_FMIN] = {BINARY, PLAIN, M0F, 0x5d, NO_BYTE},
    [RG_DO_FDIV] = {BINARY, PLAIN, M0F, 0x5e, NO_BYTE},
    [RG_DO_FMAX] = {BINARY, PLAIN, M0F, 0x5f, NO_BYTE},
    [RG_DO_FEQ] = {COMPARISON, PLAIN, M0F, 0xc2, 0},
    [RG_DO_FGT] = {COMPARISON, PLAIN, M0F, 0xc2, 14},
    [RG_DO_FGE] = {COMPARISON, PLAIN, M0F, 0xc2, 13},
    [RG_DO_EQ] = {COMPARISON, P66, M0F, 0x76, NO_BYTE},
    [RG_DO_SGT] = {COMPARISON, P66, M0F, 0x66, NO_BYTE},
    [RG_DO_ADD] = {BINARY, P66, M0F, 0xfe, NO_BYTE},
    [RG_DO_SUB] = {BINARY, P66, M0F, 0xfa, NO_BYTE},
    [RG_DO_MUL] = {BINARY, P66, M0F38, 0x40, NO_BYTE},
    [RG_DO_AND] = {BINARY, P66, M0F, 0xdb, NO_BYTE},
    [RG_DO_AND_NOT] = {BINARY, P66, M0F, 0xdf, NO_BYTE},
    [RG_DO_OR] = {BINARY, P66, M0F, 0xeb, NO_BYTE},
    [RG_DO_XOR] = {BINARY, P66, M0F, 0xef, NO_BYTE},
    [RG_DO_SMIN] = {BINARY, P66, M0F38, 0x39, NO_BYTE},
    [RG_DO_UMIN] = {BINARY, P66, M0F38, 0x3b, NO_BYTE},
    [RG_DO_SMAX] = {BINARY, P66, M0F38, 0x3d, NO_BYTE},
    [RG_DO_UMAX] = {BINARY, P66, M0F38, 0x3f, NO_BYTE},
    [RG_DO_SHR] = {BINARY, P66, M0F38, 0x45, NO_BYTE},
    [RG_DO_SAR] = {BINARY, P66, M0F38, 0x46, NO_BYTE},
    [RG_DO_SHL] = {BINARY, P66, M0F38, 0x47, NO_BYTE},
    [RG_DO_SHR_ALL] = {BINARY, P66, M0F, 0xd2, NO_BYTE},
    [RG_DO_SAR_ALL] = {BINARY, P66, M0F, 0xe2, NO_BYTE},
    [RG_DO_SHL_ALL] = {BINARY, P66, M0F, 0xf2, NO_BYTE},
    [RG_DO_PAIR_ADD] = {BINARY, P66, M0F, 0xfd, NO_BYTE},
    [RG_DO_PAIR_SUB] = {BINARY, P66, M0F, 0xf9, NO_BYTE},
    [RG_DO_PAIR_MUL] = {BINARY, P66, M0F, 0xd5, NO_BYTE},
    [RG_DO_PAIR_MUL_HIGH] = {BINARY, P66, M0F, 0xe5, NO_BYTE},
    [RG_DO_PAIR_MUL_ROUNDED] = {BINARY, P66, M0F38, 0x0b, NO_BYTE},
    [RG_DO_PAIR_MIN] = {BINARY, P66, M0F, 0xea, NO_BYTE},
    [RG_DO_PAIR_MAX] = {BINARY, P66, M0F, 0xee, NO_BYTE},
    [RG_DO_SHUFFLE] = {BINARY, P66, M0F38, 0x00, NO_BYTE},
    [RG_DO_NARROW_WORDS] = {BINARY, P66, M0F, 0x6b, NO_BYTE},
    [RG_DO_NARROW_HALVES] = {BINARY, P66, M0F, 0x67, NO_BYTE},
    [RG_DO_ZIP_LOW] = {BINARY, P66, M0F, 0x62, NO_BYTE},
    [RG_DO_ZIP_HIGH] = {BINARY, P66, M0F, 0x6a, NO_BYTE},
    [RG_DO_ZIP_LOW_TWOS] = {BINARY, PLAIN, M0F, 0xc6, 0x44},
    [RG_DO_ZIP_HIGH_TWOS] = {BINARY, PLAIN, M0F, 0xc6, 0xee},
    [RG_DO_FSQRT] = {UNARY, PLAIN, M0F, 0x51, NO_BYTE},
    [RG_DO_ROUND] = {UNARY, P66, M0F3A, 0x08, 8},
    [RG_DO_FLOOR] = {UNARY, P66, M0F3A, 0x08, 9},
    [RG_DO_CEIL] = {UNARY, P66, M0F3A, 0x08, 10},
    [RG_DO_TRUNC] = {UNARY, P66, M0F3A, 0x08, 11},
    [RG_DO_INT_TO_FLOAT] = {UNARY, PLAIN, M0F, 0x5b, NO_BYTE},
    [RG_DO_ROUND_TO_INT] = {UNARY, P66, M0F, 0x5b, NO_BYTE},
    [RG_DO_TRUNC_TO_INT] = {UNARY, PF3, M0F, 0x5b, NO_BYTE},
    [RG_DO_SHR_BY] = {SHIFT, P66, M0F, 0x72, 2},
    [RG_DO_SAR_BY] = {SHIFT, P66, M0F, 0x72, 4},
    [RG_DO_SHL_BY] = {SHIFT, P66, M0F, 0x72, 6},
    [RG_DO_PAIR_SHR_BY] = {SHIFT, P66, M0F, 0x71, 2},
    [RG_DO_PAIR_SAR_BY] = {SHIFT, P66, M0F, 0x71, 4},
    [RG_DO_PAIR_SHL_BY] = {SHIFT, P66, M0F, 0x71, 6},
};

/* What ModRM's second field names. */
typedef struct {
    bool in_memory, indexed;
    uint32_t base, index, shift; /* `base` is the register itself, unless in memory */
    int32_t offset;
} operand;

/* A vector instruction. `first` is the source that legacy encodings share with `reg`. */
typedef struct {
    uint32_t prefix, map, opcode, reg, first;
    operand last;
    uint32_t lanes;        /* 0 for the whole vector; 4 for its low 128 bits */
    uint32_t mask, memory; /* for AVX-512: a mask register, and the bytes read if not a whole vector */
} vector_op;

typedef struct {
    const rg_compile_target *target;
    rg_machine_code *code;
} encoder;

static void put(encoder out, uint32_t byte)
{
    out.code->bytes.items[out.code->bytes.count++] = (uint8_t)byte;
}

static void put_bytes(encoder out, const void *bytes, size_t count)
{
    memcpy(out.code->bytes.items + out.code->bytes.count, bytes, count);
    out.code->bytes.count += count;
}

static operand direct(uint32_t number)
{
    return (operand){.base = number};
}

static operand operand_at(rg_location place)
{
    static const uint8_t bases[] = {
        [RG_IN_SLOTS] = RDI, [RG_IN_LANES] = RSI, [RG_IN_CONSTANTS] = R8, [RG_IN_SPILLS] = R9};
    if (place.storage == RG_IN_REGISTER)
        return direct((uint32_t)place.at);
    return (operand){.in_memory = true, .base = bases[place.storage], .offset = place.at};
}

/* A short offset counts in `unit`s. No base is RSP, RBP, R12 or R13, which have rules of their own. */
static void put_operands(encoder out, uint32_t reg, operand last, int32_t unit)
{
    int32_t units = last.offset / unit;
    uint32_t mode = last.offset % unit == 0 && units == (int8_t)units ? last.offset != 0 : 2;
    put(out, (last.in_memory ? mode : 3) << 6 | (reg & 7) << 3 | (last.indexed ? 4 : last.base & 7));
    if (last.indexed)
        put(out, last.shift << 6 | (last.index & 7) << 3 | (last.base & 7));
    if (mode)
        put_bytes(out, mode == 1 ? &units : &last.offset, mode == 1 ? 1 : 4);
}

/* The bits R, X and B, which reach registers 8 to 15. */
static uint32_t high_bits(uint32_t reg, operand last)
{
    return (reg >> 3 & 1) << 2 | (last.in_memory ? last.index >> 3 & 1 : last.base >> 4) << 1 |
           (last.base >> 3 & 1);
}

static void put_legacy_prefix(encoder out, const vector_op *op, uint32_t high)
{
    if (op->prefix)
        put(out, op->prefix == P66 ? 0x66 : 0xf3);
    if (high)
        put(out, 0x40 | high);
    put(out, 0x0f);
    if (op->map != M0F)
        put(out, op->map == M0F38 ? 0x38 : 0x3a);
}

static void put_vex(encoder out, const vector_op *op, uint32_t high, bool wide)
{
    uint32_t tail = (~op->first & 15) << 3 | (uint32_t)wide << 2 | op->prefix;
    bool is_short = op->map == M0F && (high & 3) == 0;
    put(out, is_short ? 0xc5 : 0xc4);
    put(out, is_short ? (~high & 4) << 5 | tail : (~high & 7) << 5 | op->map);
    if (!is_short)
        put(out, tail);
}

static void put_evex(encoder out, const vector_op *op, uint32_t high, bool wide)
{
    put(out, 0x62);
    put(out, (~high & 7) << 5 | (~op->reg & 16) | op->map);
    put(out, (~op->first & 15) << 3 | 4 | op->prefix);
    put(out, (wide ? 0x40 : 0) | (~(op->first | op->last.index) & 16) >> 1 | op->mask);
}

static void put_vector(encoder out, vector_op op)
{
    uint32_t high = high_bits(op.reg, op.last), unit = 1;
    if (out.target->lanes == 4) {
        put_legacy_prefix(out, &op, high);
    } else if (out.target->lanes == 8) {
        put_vex(out, &op, high, !op.lanes);
    } else {
        put_evex(out, &op, high, !op.lanes);
        unit = op.memory ? op.memory : 4 * (op.lanes ? op.lanes : 16);
    }
    put(out, op.opcode);
    put_operands(out, op.reg, op.last, (int32_t)unit);
}

static void put_plain(encoder out, uint32_t prefix, uint32_t map, uint32_t code, uint32_t reg, uint32_t first,
                      operand last)
{
    put_vector(out, (vector_op){prefix, map, code, reg, first, .last = last});
}

static void put_scalar(encoder out, bool wide, uint32_t code, uint32_t reg, operand last)
{
    uint32_t rex = (uint32_t)wide << 3 | high_bits(reg, last);
    if (rex)
        put(out, 0x40 | rex);
    put(out, code);
    put_operands(out, reg, last, 1);
}

static void load_vector(encoder out, uint32_t reg, operand from)
{
    if (from.in_memory || from.base != reg)
        put_plain(out, PLAIN, M0F, from.in_memory ? 0x10 : 0x28, reg, 0, from);
}

static void store_vector(encoder out, operand to, uint32_t reg)
{
    put_plain(out, PLAIN, M0F, 0x11, reg, 0, to);
}

/* AVX-512 compares into mask registers, so each remembers the vector register that holds the same mask. */
static uint32_t take_mask(encoder out, uint32_t reg)
{
    rg_machine_code *code = out.code;
    code->last_mask = code->last_mask % MASKS + 1;
    code->masked_registers[code->last_mask] = (uint8_t)(reg + 1);
    return code->last_mask;
}

static uint32_t mask_of(encoder out, uint32_t reg)
{
    for (uint32_t mask = 1; mask <= MASKS; mask++)
        if (out.code->masked_registers[mask] == reg + 1)
            return mask;
    uint32_t mask = take_mask(out, reg);
    put_plain(out, PF3, M0F38, 0x39, mask, 0, direct(reg));
    return mask;
}

static void forget_mask(encoder out, uint32_t reg)
{
    for (uint32_t mask = 1; mask <= MASKS; mask++)
        if (out.code->masked_registers[mask] == reg + 1)
            out.code->masked_registers[mask] = 0;
}

/* SSE overwrites its first source, so that is copied to the result, unless the other source is there. */
static void put_binary(encoder out, opcode op, uint32_t result, uint32_t first, operand last)
{
    uint32_t reg = result;
    bool through_mask = op.form == COMPARISON && out.target->lanes == 16;
    if (through_mask) {
        forget_mask(out, result);
        reg = take_mask(out, result);
    } else if (out.target->lanes == 4) {
        if (!last.in_memory && last.base == result && first != result)
            reg = out.target->scratch;
        load_vector(out, reg, direct(first));
    }
    put_plain(out, op.prefix, op.map, op.opcode, reg, first, last);
    if (op.byte != NO_BYTE)
        put(out, (uint32_t)op.byte);
    if (through_mask)
        put_plain(out, PF3, M0F38, 0x38, result, 0, direct(reg));
    else
        load_vector(out, result, direct(reg));
}

static void put_from_table(encoder out, const rg_machine_instruction *in)
{
    opcode op = opcodes[in->primitive];
    uint32_t result = (uint32_t)in->result.at;
    operand a = operand_at(in->operands[0]), b = operand_at(in->operands[1]);
    if (op.form == SHIFT) {
        if (out.target->lanes == 4) {
            load_vector(out, result, a);
            a = direct(result);
        }
        put_plain(out, op.prefix, op.map, op.opcode, (uint32_t)op.byte, result, a);
        put(out, in->immediate);
    } else if (op.form == UNARY) {
        put_plain(out, op.prefix, op.map, op.opcode, result, 0, a);
        if (op.byte != NO_BYTE)
            put(out, (uint32_t)op.byte);
    } else if (out.target->lanes == 4 && (in->primitive == RG_DO_FGT || in->primitive == RG_DO_FGE)) {
        /* SSE has only "less", whose numbers are 15 minus those of "greater". */
        op.byte = (int16_t)(15 - op.byte);
        put_binary(out, op, result, b.base, a);
    } else if (rg_commutes(in->primitive) && !b.in_memory && b.base == result) {
        put_binary(out, op, result, b.base, a);
    } else {
        put_binary(out, op, result, a.base, b);
    }
}

static void put_selection(encoder out, uint32_t result, uint32_t mask, operand yes, uint32_t no)
{
    if (out.target->lanes == 16) {
        put_vector(out, (vector_op){P66, M0F38, 0x65, result, no, yes, .mask = mask_of(out, mask)});
    } else if (out.target->lanes == 8) {
        put_plain(out, P66, M0F3A, 0x4a, result, no, yes);
        put(out, mask << 4);
    } else {
        /* The mask must be in the scratch register. If `yes` is in the result, it is turned round. */
        bool turned = !yes.in_memory && yes.base == result && no != result;
        if (turned) {
            put_plain(out, P66, M0F, 0x76, 0, 0, direct(0));
            put_plain(out, P66, M0F, 0xef, 0, 0, direct(mask));
        } else {
            load_vector(out, 0, direct(mask));
            load_vector(out, result, direct(no));
        }
        put_plain(out, P66, M0F38, 0x14, result, 0, turned ? direct(no) : yes);
    }
}

static void put_fours_twice(encoder out, uint32_t result, uint32_t from, bool odd)
{
    bool halves = out.target->lanes == 8;
    put_plain(out, P66, M0F3A, halves ? 0x46 : 0x43, result, from, direct(from));
    put(out, halves ? (odd ? 0x11 : 0x00) : (odd ? 0xf5 : 0xa0));
}

static operand table_start(encoder out, const rg_machine_instruction *in)
{
    if (out.code->loaded_table != in->table + 1u)
        put_scalar(out, true, 0x8b, TABLE, (operand){true, .base = TABLES, .offset = 8 * in->table});
    out.code->loaded_table = in->table + 1u;
    return (operand){true, .base = TABLE, .offset = in->offset};
}

/* The word that a lane's index names, after a shift to the left by 0 or 1. */
static operand table_word(encoder out, const rg_machine_instruction *in, uint32_t lane, uint32_t shift)
{
    int32_t offset = table_start(out, in).offset;
    put_scalar(out, false, 0x8b, INDEX, operand_at(rg_lane_in(in->operands[0], lane)));
    return (operand){true, true, TABLE, INDEX, 2 + shift, offset};
}

static void put_broadcast(encoder out, uint32_t result, operand word)
{
    if (out.target->lanes > 4) {
        put_vector(out, (vector_op){P66, M0F38, 0x58, result, .last = word, .memory = 4});
        return;
    }
    put_plain(out, P66, M0F, 0x6e, result, 0, word);
    put_plain(out, P66, M0F, 0x70, result, 0, direct(result));
    put(out, 0);
}

/* Single loads: the gather instruction is slower on AMD's processors, and on many of Intel's. */
static void put_gather(encoder out, const rg_machine_instruction *in, uint32_t result)
{
    for (uint32_t lane = 0; lane < out.target->lanes; lane++) {
        uint32_t four = lane < 4 ? result : out.target->scratch;
        operand word = table_word(out, in, lane, 0);
        if (lane % 4 == 0) {
            put_vector(out, (vector_op){P66, M0F, 0x6e, four, .last = word, .lanes = 4, .memory = 4});
            continue;
        }
        put_vector(out, (vector_op){P66, M0F3A, 0x22, four, four, word, .lanes = 4, .memory = 4});
        put(out, lane % 4);
        if (lane % 4 == 3 && four != result) {
            put_plain(out, P66, M0F3A, 0x38, result, result, direct(four));
            put(out, lane / 4);
        }
    }
}

static void put_fours(encoder out, const rg_machine_instruction *in, uint32_t result)
{
    for (uint32_t part = 0; part < out.target->lanes / 4; part++) {
        operand four = table_word(out, in, 4 * part + in->immediate % 4, in->immediate / 4);
        if (part == 0) {
            put_vector(out, (vector_op){PLAIN, M0F, 0x10, result, .last = four, .lanes = 4});
        } else {
            put_vector(out, (vector_op){P66, M0F3A, 0x38, result, result, four, .memory = 16});
            put(out, part);
        }
    }
}

static void put_scatter(encoder out, const rg_machine_instruction *in)
{
    uint32_t scratch = out.target->scratch;
    for (uint32_t lane = 0; lane < out.target->lanes; lane++) {
        operand value = operand_at(rg_lane_in(in->operands[1], lane)), word = table_word(out, in, lane, 0);
        put_vector(out, (vector_op){P66, M0F, 0x6e, scratch, .last = value, .lanes = 4, .memory = 4});
        put_vector(out, (vector_op){P66, M0F, 0x7e, scratch, .last = word, .lanes = 4, .memory = 4});
    }
}

enum { ALWAYS = 0, IF_ZERO = 0x84, IF_NOT_ZERO = 0x85 };

static void put_jump(encoder out, uint32_t condition)
{
    put(out, condition ? 0x0f : 0xe9);
    if (condition)
        put(out, condition);
    out.code->jump = out.code->bytes.count;
    put_bytes(out, &(uint32_t){0}, 4);
}

static void put_mask_test(encoder out, uint32_t reg)
{
    if (out.target->lanes == 16) {
        uint32_t mask = mask_of(out, reg);
        put_bytes(out, "\xc5\xf8\x98", 3); /* kortestw */
        put_operands(out, mask, direct(mask), 1);
    } else {
        put_plain(out, PLAIN, M0F, 0x50, INDEX, 0, direct(reg));
        put_scalar(out, false, 0x85, INDEX, direct(INDEX));
    }
}

static void put_count_down(encoder out, uint32_t counter, bool result_at_zero)
{
    put_scalar(out, true, 0xff, 1, direct(counter));
    put_jump(out, IF_NOT_ZERO);
    if (out.target->lanes > 4)
        put_bytes(out, "\xc5\xf8\x77", 3); /* vzeroupper */
    put(out, 0xb0);
    put(out, result_at_zero);
    put(out, 0xc3);
}

static void put_control(encoder out, const rg_machine_instruction *in)
{
    switch (in->primitive) {
    case RG_DO_ENTER: put_bytes(out, "\xf3\x0f\x1e\xfa", 4); break; /* endbr64 */
    case RG_DO_JUMP: put_jump(out, ALWAYS); break;
    case RG_DO_JUMP_IF_NONE:
    case RG_DO_JUMP_IF_ANY:
        put_mask_test(out, (uint32_t)in->operands[0].at);
        put_jump(out, in->primitive == RG_DO_JUMP_IF_NONE ? IF_ZERO : IF_NOT_ZERO);
        break;
    case RG_DO_BEGIN_GROUP:
        put_scalar(out, false, 0xc7, 0, direct(TURNS));
        put_bytes(out, &(uint32_t){RG_MAX_ITERATIONS}, 4);
        break;
    case RG_DO_REPEAT: put_count_down(out, TURNS, false); break;
    case RG_DO_NEXT_GROUP:
        put_scalar(out, true, 0x8d, RSI, (operand){true, .base = RSI, .offset = in->offset});
        put_count_down(out, GROUPS, true);
        break;
    default: break;
    }
}

static void encode(const rg_compile_target *target, const rg_machine_instruction *in, rg_machine_code *code)
{
    encoder out = {target, code};
    uint32_t result = (uint32_t)in->result.at, a = (uint32_t)in->operands[0].at;
    switch (in->primitive) {
    case RG_DO_SELECT:
        put_selection(out, result, a, operand_at(in->operands[1]), (uint32_t)in->operands[2].at);
        break;
    case RG_DO_EVEN_FOURS:
    case RG_DO_ODD_FOURS: put_fours_twice(out, result, a, in->primitive == RG_DO_ODD_FOURS); break;
    case RG_DO_WORD: put_broadcast(out, result, table_start(out, in)); break;
    case RG_DO_WORD_AT: put_broadcast(out, result, table_word(out, in, 0, 0)); break;
    case RG_DO_GATHER: put_gather(out, in, result); break;
    case RG_DO_FOURS: put_fours(out, in, result); break;
    case RG_DO_LOAD_AT: load_vector(out, result, table_word(out, in, 0, 0)); break;
    case RG_DO_STORE_AT: store_vector(out, table_word(out, in, 0, 0), (uint32_t)in->operands[1].at); return;
    case RG_DO_SCATTER: put_scatter(out, in); return;
    case RG_DO_MOVE:
        if (in->result.storage != RG_IN_REGISTER) {
            store_vector(out, operand_at(in->result), a);
            return;
        }
        load_vector(out, result, operand_at(in->operands[0]));
        break;
    default:
        if (in->primitive >= RG_DO_LABEL) {
            put_control(out, in);
            return;
        }
        put_from_table(out, in);
        if (opcodes[in->primitive].form == COMPARISON)
            return;
    }
    forget_mask(out, result);
}

static bool has(const rg_compile_target *target, rg_primitive primitive)
{
    if ((primitive >= RG_DO_SHL && primitive <= RG_DO_SAR) || primitive == RG_DO_EVEN_FOURS ||
        primitive == RG_DO_ODD_FOURS)
        return target->lanes > 4;
    if (primitive >= RG_DO_SHL_ALL && primitive <= RG_DO_SAR_ALL)
        return target->lanes == 4;
    return primitive != RG_DO_ROUND_TO_UINT;
}

static int memory_operand(const rg_compile_target *target, rg_primitive primitive)
{
    if (primitive == RG_DO_FGT || primitive == RG_DO_FGE)
        return target->lanes > 4;
    if (primitive <= RG_DO_SELECT)
        return 1;
    return primitive < RG_DO_WORD && opcodes[primitive].form == UNARY ? 0 : -1;
}

static void aim_jump(uint8_t *code, size_t jump, size_t destination)
{
    uint32_t distance = (uint32_t)(destination - jump - sizeof distance);
    memcpy(code + jump, &distance, sizeof distance);
}

const rg_compile_target rg_target_sse = {RG_PIPELINE_SSE, 4,      16,      0, true, true, has,
                                         memory_operand,  encode, aim_jump},
                        rg_target_avx2 = {RG_PIPELINE_AVX2, 8,      16,      15, false, true, has,
                                          memory_operand,   encode, aim_jump},
                        rg_target_avx512 = {RG_PIPELINE_AVX512, 16,     32,      31, false, true, has,
                                            memory_operand,     encode, aim_jump};
