/* Between taken branches the program counter advances by four bytes an instruction. So the instructions
   executed between two visits to one place are the sum, over all taken branches, of
   (source + 4 - target) / 4. Each branch is replaced in place by a jump to a stub that adds its term and
   goes on to the target. No instruction moves, so what is counted is the code as it ships. */
#include "player/counter.h"

/* The state of the stubs, which the compiler cannot see. */
static volatile uint64_t bytes_executed;

__attribute__((noinline)) uint64_t rg_counter_read(void)
{
    return bytes_executed;
}

uint64_t rg_counter_since(uint64_t start)
{
    return (rg_counter_read() - start) / 4;
}

#if defined(__aarch64__) && defined(RG_STATIC_PLAYER)

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* From the linker: all the code, without the headers before it. */
extern uint32_t text_start[] __asm__("_init");
extern uint32_t text_end[] __asm__("__etext");

enum { STUB_WORDS = 16, TERM_WORD = 14, MAX_BRANCHES = 1 << 19, NO_REGISTER = 31, STACK_POINTER = 31 };

/* Part of the program, so that it lies within reach of a branch. No data may share its pages, or QEMU would
   look for changed code at every write. */
static _Alignas(4096) uint32_t stubs[MAX_BRANCHES][STUB_WORDS];

static const uint32_t JUMP = 0x14000000, CALL = 0x94000000, JUMP_TO_REGISTER = 0xd61f0000;
static const uint32_t PUSH_PAIR = 0xa9bf0000, POP_PAIR = 0xa8c10000, ADD = 0x8b000000, SUBTRACT = 0xcb000000;
static const uint32_t LOAD = 0xf9400000, STORE = 0xf9000000, LOAD_LITERAL = 0x58000000, PAGE_OF = 0x90000000;

typedef struct {
    bool links;
    uint32_t test;          /* a conditional branch with its offset set to two words; otherwise 0 */
    const uint32_t *target; /* NULL where a register holds it */
    uint32_t target_register;
} branch;

static int32_t signed_field(uint32_t word, int low, int width)
{
    return (int32_t)(word << (32 - low - width)) >> (32 - width);
}

static branch conditional(const uint32_t *at, int offset_width)
{
    uint32_t offset_mask = ((1U << offset_width) - 1) << 5;
    return (branch){.test = (*at & ~offset_mask) | 2 << 5, .target = at + signed_field(*at, 5, offset_width)};
}

static bool decode(const uint32_t *at, branch *found)
{
    uint32_t word = *at;
    if ((word & 0x7c000000) == JUMP) /* b, bl */
        *found = (branch){.links = word >> 31, .target = at + signed_field(word, 0, 26)};
    else if ((word & 0xff000010) == 0x54000000 || (word & 0x7e000000) == 0x34000000) /* b.cond, cbz, cbnz */
        *found = conditional(at, 19);
    else if ((word & 0x7e000000) == 0x36000000) /* tbz, tbnz */
        *found = conditional(at, 14);
    else if ((word & 0xff9ffc1f) == JUMP_TO_REGISTER) /* br, blr, ret */
        *found = (branch){.links = word >> 21 & 1, .target_register = word >> 5 & 31};
    else
        return false;
    return true;
}

static uint32_t jump(uint32_t opcode, const uint32_t *from, const uint32_t *to)
{
    return opcode | ((uint32_t)(((uintptr_t)to - (uintptr_t)from) / 4) & 0x3ffffff);
}

static uint32_t load_counter_page(const uint32_t *at, uint32_t into)
{
    uint32_t pages = (uint32_t)(((uintptr_t)&bytes_executed >> 12) - ((uintptr_t)at >> 12));
    return PAGE_OF | (pages & 3) << 29 | (pages >> 2 & 0x7ffff) << 5 | into;
}

/* The stub keeps every register and the flags. A call has already set the link register. */
static void write_stub(uint32_t *stub, const uint32_t *source, const branch *taken)
{
    uint32_t via = taken->target ? NO_REGISTER : taken->target_register;
    uint32_t scratch = via == 16 || via == 17 ? 14 : 16;
    uint32_t sum = scratch + 1;
    uint32_t pair = sum << 10 | STACK_POINTER << 5 | scratch;
    uint32_t counter = (uint32_t)((uintptr_t)&bytes_executed & 0xfff) / 8 << 10 | scratch << 5;
    uint64_t term = (uintptr_t)(source + 1) - (uintptr_t)taken->target;
    memcpy(stub + TERM_WORD, &term, sizeof term);

    int n = 0;
    if (taken->test) {
        stub[0] = taken->test;
        stub[1] = jump(JUMP, stub + 1, source + 1);
        n = 2;
    }
    uint32_t *code = stub + n;
    code[0] = PUSH_PAIR | pair;
    code[1] = load_counter_page(code + 1, scratch);
    code[2] = LOAD | counter | sum;
    code[3] = LOAD_LITERAL | (uint32_t)(TERM_WORD - n - 3) << 5 | scratch;
    code[4] = ADD | scratch << 16 | sum << 5 | sum;
    code[5] = SUBTRACT | via << 16 | sum << 5 | sum; /* register 31 reads as zero here */
    code[6] = load_counter_page(code + 6, scratch);
    code[7] = STORE | counter | sum;
    code[8] = POP_PAIR | pair;
    code[9] = taken->target ? jump(JUMP, code + 9, taken->target) : JUMP_TO_REGISTER | via << 5;
}

static bool make_writable_code(void *start, const void *end, rg_error *error)
{
    char *page = (char *)start - (uintptr_t)start % (uintptr_t)sysconf(_SC_PAGESIZE);
    if (mprotect(page, (uintptr_t)end - (uintptr_t)page, PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
        return rg_fail(error, RG_ERROR_SYSTEM, "cannot count instructions: %s", strerror(errno));
    return true;
}

/* `blr x30` reads the link register before it writes it, which a call to a stub cannot do. */
static bool calls_link_register(const branch *found)
{
    return found->links && !found->target && found->target_register == 30;
}

bool rg_counter_install(rg_error *error)
{
    static bool installed;
    if (installed)
        return true;
    if (!make_writable_code(text_start, text_end, error) ||
        !make_writable_code(stubs, stubs + MAX_BRANCHES, error))
        return false;

    /* The stubs come first, because the second loop patches itself as it runs. */
    branch found;
    size_t count = 0;
    for (const uint32_t *at = text_start; at < text_end; at++) {
        if (!decode(at, &found))
            continue;
        if (count == MAX_BRANCHES)
            return rg_fail(error, RG_ERROR_LIMIT, "cannot count instructions: over %d branches",
                           MAX_BRANCHES);
        uint32_t *stub = stubs[count++];
        write_stub(stub, at, &found);
        if (calls_link_register(&found)) {
            /* Reached by a plain jump: find the way back from the stub, then call through x16, which
               any call may overwrite. */
            stub[9] = 0xaa1e03f0; /* mov x16, x30 */
            stub[10] = LOAD_LITERAL | (TERM_WORD - 10) << 5 | 30;
            stub[11] = JUMP_TO_REGISTER | 16 << 5;
        }
    }
    __builtin___clear_cache((char *)stubs, (char *)(stubs + count));

    count = 0;
    for (uint32_t *at = text_start; at < text_end; at++)
        if (decode(at, &found))
            *at = jump(found.links && !calls_link_register(&found) ? CALL : JUMP, at, stubs[count++]);
    __builtin___clear_cache((char *)text_start, (char *)text_end);
    installed = true;
    return true;
}

#else

bool rg_counter_install(rg_error *error)
{
    return rg_fail(error, RG_ERROR_UNAVAILABLE, "only the Arm player counts instructions");
}

#endif
