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

#include "raster/compile/executable.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* From the linker: all the code, without the headers before it. */
extern uint32_t text_start[] __asm__("_init");
extern uint32_t text_end[] __asm__("__etext");

enum { STUB_WORDS = 16, COUNTER_WORD = 12, TERM_WORD = 14, NO_REGISTER = 31, STACK_POINTER = 31 };
enum { MAX_BRANCHES = 1 << 19, BRANCH_REACH = 1 << 27, LARGEST_PAGE = 1 << 16 };

typedef uint32_t stub_code[STUB_WORDS];

/* Part of the program, so that it lies within reach of a branch. No data may share its pages, or QEMU would
   look for changed code at every write. */
static _Alignas(LARGEST_PAGE) stub_code program_stubs[MAX_BRANCHES];

static const uint32_t JUMP = 0x14000000, CALL = 0x94000000, JUMP_TO_REGISTER = 0xd61f0000;
static const uint32_t PUSH_PAIR = 0xa9bf0000, POP_PAIR = 0xa8c10000, ADD = 0x8b000000, SUBTRACT = 0xcb000000;
static const uint32_t LOAD = 0xf9400000, STORE = 0xf9000000, LOAD_LITERAL = 0x58000000;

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

static uint32_t load_literal(const uint32_t *at, const uint32_t *literal, uint32_t into)
{
    return LOAD_LITERAL | (uint32_t)(literal - at) << 5 | into;
}

/* `blr x30` reads the link register before it writes it, which a call to a stub cannot do. */
static bool calls_link_register(const branch *found)
{
    return found->links && !found->target && found->target_register == 30;
}

/* The stub keeps every register and the flags. A call has already set the link register. */
static void write_stub(uint32_t *stub, const uint32_t *source, const branch *taken)
{
    uint32_t via = taken->target ? NO_REGISTER : taken->target_register;
    uint32_t scratch = via == 16 || via == 17 ? 14 : 16;
    uint32_t sum = scratch + 1;
    uint32_t pair = sum << 10 | STACK_POINTER << 5 | scratch;
    uint64_t counter = (uintptr_t)&bytes_executed;
    uint64_t term = (uintptr_t)(source + 1) - (uintptr_t)taken->target;
    memcpy(stub + COUNTER_WORD, &counter, sizeof counter);
    memcpy(stub + TERM_WORD, &term, sizeof term);

    uint32_t *code = stub;
    if (taken->test) {
        stub[0] = taken->test;
        stub[1] = jump(JUMP, stub + 1, source + 1);
        code += 2;
    }
    code[0] = PUSH_PAIR | pair;
    code[1] = load_literal(code + 1, stub + COUNTER_WORD, scratch);
    code[2] = LOAD | scratch << 5 | sum;
    code[3] = load_literal(code + 3, stub + TERM_WORD, scratch);
    code[4] = ADD | scratch << 16 | sum << 5 | sum;
    code[5] = SUBTRACT | via << 16 | sum << 5 | sum; /* register 31 reads as zero here */
    code[6] = load_literal(code + 6, stub + COUNTER_WORD, scratch);
    code[7] = STORE | scratch << 5 | sum;
    code[8] = POP_PAIR | pair;
    code[9] = taken->target ? jump(JUMP, code + 9, taken->target) : JUMP_TO_REGISTER | via << 5;
    if (calls_link_register(taken)) {
        /* Reached by a plain jump: find the way back from the stub, then call through x16, which any call
           may overwrite. */
        code[9] = 0xaa1e03f0; /* mov x16, x30 */
        code[10] = load_literal(code + 10, stub + TERM_WORD, 30);
        code[11] = JUMP_TO_REGISTER | 16 << 5;
    }
}

static size_t stub_bytes(const uint32_t *start, const uint32_t *end)
{
    branch found;
    size_t count = 0;
    for (const uint32_t *at = start; at < end; at++)
        count += decode(at, &found);
    return count * sizeof(stub_code);
}

/* Code is never writable, and this function is itself among what changes. So a changed copy of the pages
   takes their place in one step. */
static bool redirect_branches(uint32_t *start, const uint32_t *end, stub_code *stubs, rg_error *error)
{
    uint32_t page = (uint32_t)sysconf(_SC_PAGESIZE);
    uint32_t *pages = start - (uintptr_t)start % page / sizeof *start;
    size_t size = ((uintptr_t)end - (uintptr_t)pages + page - 1) / page * page;
    uint32_t *copy = malloc(size);
    if (!copy)
        return rg_fail_memory(error);
    memcpy(copy, pages, size);
    branch found;
    size_t count = 0;
    for (const uint32_t *at = start; at < end; at++) {
        if (!decode(at, &found))
            continue;
        write_stub(stubs[count], at, &found);
        copy[at - pages] =
            jump(found.links && !calls_link_register(&found) ? CALL : JUMP, at, stubs[count++]);
    }
    __builtin___clear_cache((char *)stubs, (char *)(stubs + count));
    uint8_t *changed = rg_executable_create((const uint8_t *)copy, size);
    free(copy);
    if (!changed || mprotect(stubs, count * sizeof *stubs, PROT_READ | PROT_EXEC) != 0 ||
        mremap(changed, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, pages) == MAP_FAILED)
        return rg_fail(error, RG_ERROR_SYSTEM, "cannot count instructions: %s", strerror(errno));
    __builtin___clear_cache((char *)pages, (char *)pages + size);
    return true;
}

/* Pages that branches can reach from all of the code, and that reach all of it; or NULL. */
static void *map_near(const uint8_t *code, size_t code_size, size_t size)
{
    enum { STEP = 1 << 20 };
    uintptr_t lowest = (uintptr_t)code + code_size - BRANCH_REACH, limit = (uintptr_t)code + BRANCH_REACH;
    for (uintptr_t hint = lowest + STEP; hint + size < limit; hint += STEP) {
        void *pages = mmap((void *)hint, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (pages == MAP_FAILED)
            break;
        if ((uintptr_t)pages > lowest && (uintptr_t)pages + size < limit)
            return pages;
        munmap(pages, size);
    }
    return NULL;
}

static bool redirect_kernels(void *kernels, size_t size, rg_error *error)
{
    static stub_code *stubs;
    static size_t stubs_size;
    if (stubs)
        munmap(stubs, stubs_size);
    uint32_t *start = kernels, *end = start + size / sizeof *start;
    stubs_size = stub_bytes(start, end);
    stubs = map_near(kernels, size, stubs_size);
    return stubs ? redirect_branches(start, end, stubs, error)
                 : rg_fail(error, RG_ERROR_LIMIT,
                           "cannot count instructions: no memory is free within reach of the compiled code");
}

bool rg_counter_install(void *kernels, size_t size, rg_error *error)
{
    static bool installed;
    if (!installed && stub_bytes(text_start, text_end) > sizeof program_stubs)
        return rg_fail(error, RG_ERROR_LIMIT, "cannot count instructions: over %d branches", MAX_BRANCHES);
    installed = installed || redirect_branches(text_start, text_end, program_stubs, error);
    return installed && (!kernels || redirect_kernels(kernels, size, error));
}

#else

bool rg_counter_install(void *kernels, size_t size, rg_error *error)
{
    (void)kernels, (void)size;
    return rg_fail(error, RG_ERROR_UNAVAILABLE, "only the Arm player counts instructions");
}

#endif
