/* What each primitive is in SSE4.1, AVX2 and AVX-512, in the syntax of Intel's manual. The kernel's arguments
   are in rdi, rsi, rdx, rcx, r8 and r9, and it may use rax, r10 and r11. */
#include "compile/encodings.h"
#include "support/support.h"

typedef struct {
    const char *name; /* without the v of the later instruction sets */
    const char *byte; /* a last operand */
    const char *wide; /* in AVX-512, where that is another */
} mnemonic;

/* clang-format off */
static const mnemonic mnemonics[RG_DO_COUNT] = {
    [RG_DO_FADD] = {"addps"}, [RG_DO_FSUB] = {"subps"}, [RG_DO_FMUL] = {"mulps"}, [RG_DO_FDIV] = {"divps"},
    [RG_DO_FMIN] = {"minps"}, [RG_DO_FMAX] = {"maxps"}, [RG_DO_FSQRT] = {"sqrtps"},
    [RG_DO_FEQ] = {"cmpeqps"}, [RG_DO_FGT] = {"cmpgtps"}, [RG_DO_FGE] = {"cmpgeps"},
    [RG_DO_EQ] = {"pcmpeqd"}, [RG_DO_SGT] = {"pcmpgtd"},
    [RG_DO_ADD] = {"paddd"}, [RG_DO_SUB] = {"psubd"}, [RG_DO_MUL] = {"pmulld"},
    [RG_DO_AND] = {"pand", .wide = "pandd"}, [RG_DO_AND_NOT] = {"pandn", .wide = "pandnd"},
    [RG_DO_OR] = {"por", .wide = "pord"}, [RG_DO_XOR] = {"pxor", .wide = "pxord"},
    [RG_DO_SMIN] = {"pminsd"}, [RG_DO_SMAX] = {"pmaxsd"}, [RG_DO_UMIN] = {"pminud"}, [RG_DO_UMAX] = {"pmaxud"},
    [RG_DO_SHL] = {"psllvd"}, [RG_DO_SHR] = {"psrlvd"}, [RG_DO_SAR] = {"psravd"},
    [RG_DO_SHL_ALL] = {"pslld"}, [RG_DO_SHR_ALL] = {"psrld"}, [RG_DO_SAR_ALL] = {"psrad"},
    [RG_DO_SHL_BY] = {"pslld"}, [RG_DO_SHR_BY] = {"psrld"}, [RG_DO_SAR_BY] = {"psrad"},
    [RG_DO_PAIR_SHL_BY] = {"psllw"}, [RG_DO_PAIR_SHR_BY] = {"psrlw"}, [RG_DO_PAIR_SAR_BY] = {"psraw"},
    [RG_DO_PAIR_ADD] = {"paddw"}, [RG_DO_PAIR_SUB] = {"psubw"}, [RG_DO_PAIR_MUL] = {"pmullw"},
    [RG_DO_PAIR_MUL_HIGH] = {"pmulhw"}, [RG_DO_PAIR_MUL_ROUNDED] = {"pmulhrsw"},
    [RG_DO_PAIR_MIN] = {"pminsw"}, [RG_DO_PAIR_MAX] = {"pmaxsw"},
    [RG_DO_SHUFFLE] = {"pshufb"}, [RG_DO_NARROW_WORDS] = {"packssdw"}, [RG_DO_NARROW_HALVES] = {"packuswb"},
    [RG_DO_ZIP_LOW] = {"punpckldq"}, [RG_DO_ZIP_HIGH] = {"punpckhdq"},
    /* Two bits choose each word, from the lowest. */
    [RG_DO_ZIP_LOW_TWOS] = {"shufps", "0b01000100"}, [RG_DO_ZIP_HIGH_TWOS] = {"shufps", "0b11101110"},
    /* Bit 3 keeps the inexact flag clear, and the low two are the direction. */
    [RG_DO_ROUND] = {"roundps", "0b1000", "rndscaleps"}, [RG_DO_FLOOR] = {"roundps", "0b1001", "rndscaleps"},
    [RG_DO_CEIL] = {"roundps", "0b1010", "rndscaleps"}, [RG_DO_TRUNC] = {"roundps", "0b1011", "rndscaleps"},
    [RG_DO_TRUNC_TO_INT] = {"cvttps2dq"}, [RG_DO_ROUND_TO_INT] = {"cvtps2dq"},
    [RG_DO_INT_TO_FLOAT] = {"cvtdq2ps"},
};
/* clang-format on */

/* An instruction, with its operands as text. */
typedef struct {
    const rg_machine_instruction *in;
    uint32_t lanes;
    const char *result, *a, *b, *c;
    const char *v; /* what mnemonics start with */
} wording;

static const char *place(uint32_t lanes, rg_location at)
{
    static const char *const bases[] = {
        [RG_IN_SLOTS] = "rdi", [RG_IN_LANES] = "rsi", [RG_IN_CONSTANTS] = "r8", [RG_IN_SPILLS] = "r9"};
    if (at.storage == RG_IN_REGISTER)
        return formatted("%cmm%d", "xyz"[lanes / 8], at.at);
    return formatted("[%s + %d]", bases[at.storage], at.at);
}

static bool same(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static const char *copy(const wording *w, const char *to, const char *from)
{
    if (same(to, from))
        return "";
    return formatted("%smov%cps %s, %s;", w->v, *to == '[' || *from == '[' ? 'u' : 'a', to, from);
}

static const char *name_of(const wording *w)
{
    mnemonic op = mnemonics[w->in->primitive];
    return formatted("%s%s", w->v, w->lanes == 16 && op.wide ? op.wide : op.name);
}

static const char *last_byte(const wording *w)
{
    const char *byte = mnemonics[w->in->primitive].byte;
    return byte ? formatted(", %s", byte) : "";
}

/* SSE's first source is its destination, and it compares by "less" alone. */
static const char *two_operands(const wording *w, const char *a, const char *b)
{
    const char *name = name_of(w);
    if (w->in->primitive == RG_DO_FGT || w->in->primitive == RG_DO_FGE) {
        name = w->in->primitive == RG_DO_FGT ? "cmpltps" : "cmpleps";
        a = w->b;
        b = w->a;
    }
    const char *work = same(b, w->result) && !same(a, w->result) ? "xmm0" : w->result;
    return formatted("%s %s %s, %s%s; %s", copy(w, work, a), name, work, b, last_byte(w),
                     copy(w, w->result, work));
}

static const char *binary(const wording *w)
{
    bool swapped = rg_commutes(w->in->primitive) && same(w->b, w->result);
    const char *a = swapped ? w->b : w->a, *b = swapped ? w->a : w->b;
    if (w->lanes == 4)
        return two_operands(w, a, b);
    if (w->lanes == 16 && strstr(name_of(w), "cmp"))
        return formatted("%s k1, %s, %s; vpmovm2d %s, k1", name_of(w), a, b, w->result);
    return formatted("%s %s, %s, %s%s", name_of(w), w->result, a, b, last_byte(w));
}

static const char *arithmetic(const wording *w)
{
    rg_primitive primitive = w->in->primitive;
    if (!mnemonics[primitive].name)
        return NULL;
    if (primitive < RG_DO_SELECT)
        return binary(w);
    if (primitive < RG_DO_SHL_BY || primitive > RG_DO_PAIR_SAR_BY)
        return formatted("%s %s, %s%s", name_of(w), w->result, w->a, last_byte(w));
    if (w->lanes == 4)
        return formatted("%s %s %s, %u", copy(w, w->result, w->a), name_of(w), w->result, w->in->immediate);
    return formatted("%s %s, %s, %u", name_of(w), w->result, w->a, w->in->immediate);
}

/* Each blend takes its second source where the mask is set. */
static const char *selection(const wording *w)
{
    if (w->lanes == 16)
        return formatted("vpmovd2m k1, %s; vblendmps %s{k1}, %s, %s", w->a, w->result, w->c, w->b);
    if (w->lanes == 8)
        return formatted("vblendvps %s, %s, %s, %s", w->result, w->c, w->b, w->a);
    if (same(w->b, w->result) && !same(w->c, w->result))
        return formatted("pcmpeqd xmm0, xmm0; pxor xmm0, %s; blendvps %s, %s, xmm0", w->a, w->result, w->c);
    return formatted("movaps xmm0, %s; %s blendvps %s, %s, xmm0", w->a, copy(w, w->result, w->c), w->result,
                     w->b);
}

static const char *fours_twice(const wording *w, bool odd)
{
    if (w->lanes == 8)
        return formatted("vperm2i128 %s, %s, %s, %s", w->result, w->a, w->a, odd ? "0x11" : "0x00");
    return formatted("vshufi32x4 %s, %s, %s, %s", w->result, w->a, w->a, odd ? "0b11110101" : "0b10100000");
}

static const char *load_index(const wording *w, uint32_t lane)
{
    return formatted("mov eax, %s;", place(0, rg_lane_in(w->in->operands[0], lane)));
}

static const char *indexed(const wording *w, int scale)
{
    return formatted("[r10 + rax * %d + %d]", scale, w->in->offset);
}

static const char *broadcast(const wording *w, const char *to, const char *word)
{
    if (w->lanes == 4)
        return formatted("movd %s, %s; pshufd %s, %s, 0;", to, word, to, to);
    return formatted("vpbroadcastd %s, dword ptr %s;", to, word);
}

static const char *gather(const wording *w)
{
    const char *text = "", *v = w->lanes == 4 ? "" : "v";
    for (uint32_t lane = 0; lane < w->lanes; lane++) {
        uint32_t number = lane < 4 ? (uint32_t)w->in->result.at : (w->lanes == 8 ? 15 : 31);
        const char *four = formatted("xmm%u", number), *word = indexed(w, 4);
        const char *prefix = w->lanes == 16 ? "{evex} " : "";
        const char *insert = lane % 4 == 0 ? formatted("%smovd %s, dword ptr %s", v, four, word)
                                           : formatted("%spinsrd %s, %s dword ptr %s, %u", v, four,
                                                       *v ? formatted("%s,", four) : "", word, lane % 4);
        text = formatted("%s %s %s%s;", text, load_index(w, lane), prefix, insert);
        if (lane % 4 == 3 && lane > 4)
            text = formatted("%s %s %s, %s, %s, %u;", text, w->lanes == 8 ? "vinserti128" : "vinserti32x4",
                             w->result, w->result, four, lane / 4);
    }
    return text;
}

static const char *fours(const wording *w)
{
    const char *four = indexed(w, w->in->immediate < 4 ? 4 : 8);
    const char *text = formatted("%s %s%smovups xmm%d, %s", load_index(w, w->in->immediate % 4),
                                 w->lanes == 16 ? "{evex} " : "", w->v, w->in->result.at, four);
    for (uint32_t part = 1; part < w->lanes / 4; part++)
        text = formatted("%s; %s %s %s, %s, %s, %u", text, load_index(w, 4 * part + w->in->immediate % 4),
                         w->lanes == 8 ? "vinserti128" : "vinserti32x4", w->result, w->result, four, part);
    return text;
}

static const char *scatter(const wording *w)
{
    const char *text = "", *scratch = w->lanes == 4 ? "xmm0" : (w->lanes == 8 ? "xmm15" : "xmm31");
    for (uint32_t lane = 0; lane < w->lanes; lane++)
        text = formatted("%s %s %smovd %s, %s; %smovd %s, %s;", text, load_index(w, lane), w->v, scratch,
                         place(0, rg_lane_in(w->in->operands[1], lane)), w->v, indexed(w, 4), scratch);
    return text;
}

static const char *table_access(const wording *w)
{
    switch (w->in->primitive) {
    case RG_DO_WORD: return broadcast(w, w->result, formatted("[r10 + %d]", w->in->offset));
    case RG_DO_WORD_AT: return formatted("%s %s", load_index(w, 0), broadcast(w, w->result, indexed(w, 4)));
    case RG_DO_GATHER: return gather(w);
    case RG_DO_FOURS: return fours(w);
    case RG_DO_LOAD_AT: return formatted("%s %s", load_index(w, 0), copy(w, w->result, indexed(w, 4)));
    case RG_DO_STORE_AT: return formatted("%s %s", load_index(w, 0), copy(w, indexed(w, 4), w->b));
    case RG_DO_SCATTER: return scatter(w);
    default: return NULL;
    }
}

static const char *jump_by_mask(const wording *w, const char *jump)
{
    if (w->lanes == 16)
        return formatted("vpmovd2m k1, %s; kortestw k1, k1; {disp32} %s target", w->a, jump);
    return formatted("%smovmskps eax, %s; test eax, eax; {disp32} %s target", w->v, w->a, jump);
}

static const char *count_down(const wording *w, const char *counter, bool result)
{
    return formatted("dec %s; {disp32} jnz target; %s; mov al, %d; ret", counter,
                     w->lanes > 4 ? "vzeroupper" : "", result);
}

const char *x86_assembly(const rg_compile_target *target, const rg_machine_instruction *in)
{
    uint32_t lanes = target->lanes;
    const wording w = {in,
                       lanes,
                       place(lanes, in->result),
                       place(lanes, in->operands[0]),
                       place(lanes, in->operands[1]),
                       place(lanes, in->operands[2]),
                       lanes > 4 ? "v" : ""};
    switch (in->primitive) {
    case RG_DO_SELECT: return selection(&w);
    case RG_DO_EVEN_FOURS: return fours_twice(&w, false);
    case RG_DO_ODD_FOURS: return fours_twice(&w, true);
    case RG_DO_MOVE: return copy(&w, w.result, w.a);
    case RG_DO_LABEL: return "";
    case RG_DO_JUMP: return "{disp32} jmp target";
    case RG_DO_JUMP_IF_NONE: return jump_by_mask(&w, "jz");
    case RG_DO_JUMP_IF_ANY: return jump_by_mask(&w, "jnz");
    case RG_DO_REPEAT: return count_down(&w, "r11", false);
    case RG_DO_NEXT_GROUP:
        return formatted("lea rsi, [rsi + %d]; %s", in->offset, count_down(&w, "rcx", true));
    case RG_DO_ENTER: return "endbr64";
    case RG_DO_BEGIN_GROUP: return "mov r11d, 1 << 18";
    default: break;
    }
    const char *access = table_access(&w);
    return access ? formatted("mov r10, [rdx + 8 * %d]; %s", in->table, access) : arithmetic(&w);
}
