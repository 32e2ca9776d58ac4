/* What each primitive is in AArch64, in the syntax of Arm's manual. The kernel's arguments are in x0 to x5,
   and it may use x9 to x13 and v31. */
#include "compile/encodings.h"
#include "support/support.h"

/* The arguments are the result, a, b and n. */
#define WORDS(name) name " v%1$d.4s, v%2$d.4s, v%3$d.4s"
#define HALVES(name) name " v%1$d.8h, v%2$d.8h, v%3$d.8h"
#define BYTES(name) name " v%1$d.16b, v%2$d.16b, v%3$d.16b"
#define TWOS(name) name " v%1$d.2d, v%2$d.2d, v%3$d.2d"
#define UNARY(name) name " v%1$d.4s, v%2$d.4s"
#define SHIFT(name, lanes) name " v%1$d." lanes ", v%2$d." lanes ", %4$u /* %3$d */"

/* clang-format off */
static const char *const formats[RG_DO_COUNT] = {
    [RG_DO_FADD] = WORDS("fadd"), [RG_DO_FSUB] = WORDS("fsub"), [RG_DO_FMUL] = WORDS("fmul"),
    [RG_DO_FDIV] = WORDS("fdiv"), [RG_DO_FSQRT] = UNARY("fsqrt"),
    [RG_DO_FEQ] = WORDS("fcmeq"), [RG_DO_FGT] = WORDS("fcmgt"), [RG_DO_FGE] = WORDS("fcmge"),
    [RG_DO_EQ] = WORDS("cmeq"), [RG_DO_SGT] = WORDS("cmgt"),
    [RG_DO_ADD] = WORDS("add"), [RG_DO_SUB] = WORDS("sub"), [RG_DO_MUL] = WORDS("mul"),
    [RG_DO_AND] = BYTES("and"), [RG_DO_OR] = BYTES("orr"), [RG_DO_XOR] = BYTES("eor"),
    [RG_DO_AND_NOT] = "bic v%1$d.16b, v%3$d.16b, v%2$d.16b",
    [RG_DO_SMIN] = WORDS("smin"), [RG_DO_SMAX] = WORDS("smax"),
    [RG_DO_UMIN] = WORDS("umin"), [RG_DO_UMAX] = WORDS("umax"),
    [RG_DO_SHL] = WORDS("ushl"),
    [RG_DO_SHR] = "neg v31.4s, v%3$d.4s; ushl v%1$d.4s, v%2$d.4s, v31.4s",
    [RG_DO_SAR] = "neg v31.4s, v%3$d.4s; sshl v%1$d.4s, v%2$d.4s, v31.4s",
    [RG_DO_SHL_BY] = SHIFT("shl", "4s"), [RG_DO_PAIR_SHL_BY] = SHIFT("shl", "8h"),
    [RG_DO_SHR_BY] = SHIFT("ushr", "4s"), [RG_DO_PAIR_SHR_BY] = SHIFT("ushr", "8h"),
    [RG_DO_SAR_BY] = SHIFT("sshr", "4s"), [RG_DO_PAIR_SAR_BY] = SHIFT("sshr", "8h"),
    [RG_DO_PAIR_ADD] = HALVES("add"), [RG_DO_PAIR_SUB] = HALVES("sub"), [RG_DO_PAIR_MUL] = HALVES("mul"),
    [RG_DO_PAIR_MIN] = HALVES("smin"), [RG_DO_PAIR_MAX] = HALVES("smax"),
    [RG_DO_PAIR_MUL_ROUNDED] = HALVES("sqrdmulh"),
    [RG_DO_PAIR_MUL_HIGH] = "smull v31.4s, v%2$d.4h, v%3$d.4h; smull2 v%1$d.4s, v%2$d.8h, v%3$d.8h;"
                            "uzp2 v%1$d.8h, v31.8h, v%1$d.8h",
    [RG_DO_SHUFFLE] = "tbl v%1$d.16b, {v%2$d.16b}, v%3$d.16b",
    [RG_DO_ZIP_LOW] = WORDS("zip1"), [RG_DO_ZIP_HIGH] = WORDS("zip2"),
    [RG_DO_ZIP_LOW_TWOS] = TWOS("zip1"), [RG_DO_ZIP_HIGH_TWOS] = TWOS("zip2"),
    [RG_DO_FLOOR] = UNARY("frintm"), [RG_DO_CEIL] = UNARY("frintp"),
    [RG_DO_TRUNC] = UNARY("frintz"), [RG_DO_ROUND] = UNARY("frintn"),
    [RG_DO_TRUNC_TO_INT] = UNARY("fcvtzs"), [RG_DO_ROUND_TO_INT] = UNARY("fcvtns"),
    [RG_DO_ROUND_TO_UINT] = UNARY("fcvtnu"), [RG_DO_INT_TO_FLOAT] = UNARY("scvtf"),
    [RG_DO_LABEL] = "",
    [RG_DO_JUMP] = "b target",
    [RG_DO_BEGIN_GROUP] = "movz x11, 0; movk x11, 4, lsl 16",
    [RG_DO_ENTER] = "stp d8, d9, [sp, -16]!; stp d10, d11, [sp, -16]!;"
                    "stp d12, d13, [sp, -16]!; stp d14, d15, [sp, -16]!",
};
/* clang-format on */

/* An addition's immediate has 12 bits, and a move's 16. */
static const char *sum(const char *result, const char *base, int32_t offset)
{
    if (offset < 4096)
        return offset || strcmp(result, base) != 0 ? formatted("add %s, %s, %d;", result, base, offset) : "";
    return formatted("movz x12, %d; %s add %s, %s, x12;", offset % 65536,
                     offset < 65536 ? "" : formatted("movk x12, %d, lsl 16;", offset / 65536), result, base);
}

/* An offset has 12 bits, and counts in the size of the register. */
static const char *access(const char *name, const char *reg, const char *base, int32_t offset)
{
    int32_t size = *reg == 'q' ? 16 : 4;
    if (offset % size == 0 && offset < 4096 * size)
        return formatted("%s %s, [%s, %d];", name, reg, base, offset);
    return formatted("%s %s %s, [x12];", sum("x12", base, offset), name, reg);
}

static const char *access_at(const char *name, const char *reg, rg_location place)
{
    static const char *const bases[] = {
        [RG_IN_SLOTS] = "x0", [RG_IN_LANES] = "x1", [RG_IN_CONSTANTS] = "x4", [RG_IN_SPILLS] = "x5"};
    return access(name, reg, bases[place.storage], place.at);
}

static const char *whole(rg_location reg)
{
    return formatted("q%d", reg.at);
}

static const char *move(rg_location to, rg_location from)
{
    if (to.storage != RG_IN_REGISTER)
        return access_at("str", whole(from), to);
    if (from.storage != RG_IN_REGISTER)
        return access_at("ldr", whole(to), from);
    return to.at == from.at ? "" : formatted("mov v%d.16b, v%d.16b;", to.at, from.at);
}

/* BIT and BIF insert their first source where the second is true and false. BSL's mask is its result. */
static const char *selection(const rg_machine_instruction *in)
{
    int result = in->result.at, mask = in->operands[0].at, yes = in->operands[1].at, no = in->operands[2].at;
    if (result == no)
        return formatted(BYTES("bit"), result, yes, mask);
    if (result == yes)
        return formatted(BYTES("bif"), result, no, mask);
    return formatted("%s %s", move(in->result, in->operands[0]), formatted(BYTES("bsl"), result, yes, no));
}

static const char *locate(const rg_machine_instruction *in, uint32_t lane, uint32_t shift)
{
    return formatted("%s add x9, x10, x9, lsl %u;", access_at("ldr", "w9", rg_lane_in(in->operands[0], lane)),
                     shift);
}

static const char *word_in_every_lane(const rg_machine_instruction *in, const char *base)
{
    return formatted("%s ld1r {v%d.4s}, [x9];", sum("x9", base, in->offset), in->result.at);
}

static const char *table_access(const rg_machine_instruction *in)
{
    const char *text = "";
    switch (in->primitive) {
    case RG_DO_WORD: return word_in_every_lane(in, "x10");
    case RG_DO_WORD_AT: return formatted("%s %s", locate(in, 0, 2), word_in_every_lane(in, "x9"));
    case RG_DO_FOURS:
    case RG_DO_LOAD_AT:
        return formatted("%s %s", locate(in, in->immediate % 4, in->immediate < 4 ? 2 : 3),
                         access("ldr", whole(in->result), "x9", in->offset));
    case RG_DO_STORE_AT:
        return formatted("%s %s", locate(in, 0, 2), access("str", whole(in->operands[1]), "x9", in->offset));
    case RG_DO_GATHER:
        text = formatted("%s %s", locate(in, 0, 2), word_in_every_lane(in, "x9"));
        for (uint32_t lane = 1; lane < 4; lane++)
            text = formatted("%s %s %s ld1 {v%d.s}[%u], [x9];", text, locate(in, lane, 2),
                             sum("x9", "x9", in->offset), in->result.at, lane);
        return text;
    case RG_DO_SCATTER:
        for (uint32_t lane = 0; lane < 4; lane++)
            text = formatted("%s %s %s %s", text, locate(in, lane, 2),
                             access_at("ldr", "w13", rg_lane_in(in->operands[1], lane)),
                             access("str", "w13", "x9", in->offset));
        return text;
    default: return NULL;
    }
}

static const char *jump_unless(const char *branch, int mask)
{
    return formatted("umaxp v31.4s, v%d.4s, v%d.4s; fmov x9, d31; %s x9, . + 8; b target", mask, mask,
                     branch);
}

static const char *count_down(const char *counter, bool result)
{
    return formatted("subs %s, %s, 1; b.eq . + 8; b target; ldp d14, d15, [sp], 16; ldp d12, d13, [sp], 16;"
                     "ldp d10, d11, [sp], 16; ldp d8, d9, [sp], 16; movz x0, %d; ret",
                     counter, counter, result);
}

const char *neon_assembly(const rg_machine_instruction *in)
{
    if (formats[in->primitive])
        return formatted(formats[in->primitive], in->result.at, in->operands[0].at, in->operands[1].at,
                         in->immediate);
    switch (in->primitive) {
    case RG_DO_SELECT: return selection(in);
    case RG_DO_MOVE: return move(in->result, in->operands[0]);
    case RG_DO_JUMP_IF_NONE: return jump_unless("cbnz", in->operands[0].at);
    case RG_DO_JUMP_IF_ANY: return jump_unless("cbz", in->operands[0].at);
    case RG_DO_REPEAT: return count_down("x11", false);
    case RG_DO_NEXT_GROUP: return formatted("%s %s", sum("x1", "x1", in->offset), count_down("x3", true));
    default: break;
    }
    const char *access = table_access(in);
    return access ? formatted("ldr x10, [x2, 8 * %d]; %s", in->table, access) : NULL;
}
