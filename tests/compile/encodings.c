#include "compile/encodings.h"

#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *prefix, *machine, *syntax, *preamble;
    const char *separator; /* an instruction that no encoder writes, */
    const char *bytes;     /* and its encoding */
} binutils;

static const binutils x86 = {"x86_64-linux-gnu",       "i386:x86-64", "intel",
                             ".intel_syntax noprefix", "int3",        "\xcc"},
                      arm = {"aarch64-linux-gnu", "aarch64", "no-notes", "", "yield", "\x3f\x20\x03\xd5"};

static const rg_compile_target *target;
static const binutils *tools;
static rg_machine_code code;
static FILE *source;
static RG_ARRAY(const char *) pieces;

const char *expected_assembly(const rg_compile_target *target, const rg_machine_instruction *instruction)
{
    return target == &rg_target_neon ? neon_assembly(instruction) : x86_assembly(target, instruction);
}

void begin_encodings(const rg_compile_target *chosen)
{
    target = chosen;
    tools = target == &rg_target_neon ? &arm : &x86;
    code.bytes.count = pieces.count = 0;
    source = fopen(scratch_path("expected.s"), "w");
    cr_assert(source);
    fprintf(source, "%s\n", tools->preamble);
}

/* Zeros if `bytes` is NULL. */
static void add_bytes(const char *bytes, size_t count)
{
    if (!rg_array_reserve(&code.bytes.items, &code.bytes.capacity, code.bytes.count + count, 1))
        cr_assert_fail("out of memory");
    for (size_t i = 0; i < count; i++)
        code.bytes.items[code.bytes.count++] = bytes ? (uint8_t)bytes[i] : 0;
}

static rg_assembler begin_piece(void)
{
    code = (rg_machine_code){.bytes = code.bytes};
    rg_assembler assembler = {.target = target, .code = &code};
    rg_assembler_add_label(&assembler);
    return assembler;
}

static void end_piece(rg_assembler *assembler, const char *assembly)
{
    if (!rg_assembler_finish(assembler) || !rg_array_push(&pieces, assembly))
        cr_assert_fail("out of memory");
    add_bytes(tools->bytes, strlen(tools->bytes));
    fprintf(source, "%s\n%s\n", assembly, tools->separator);
}

void expect_encoding(const rg_machine_instruction *instructions, size_t count, const char *assembly)
{
    rg_assembler assembler = begin_piece();
    for (size_t i = 0; i < count; i++) {
        size_t before = code.bytes.count;
        rg_assemble(&assembler, instructions[i]);
        if (code.bytes.count - before > RG_MOST_INSTRUCTION_BYTES)
            cr_assert_fail("too long: %s", assembly);
    }
    end_piece(&assembler, assembly);
}

void expect_jump(rg_machine_instruction jump, int32_t distance)
{
    const rg_machine_instruction label = {.primitive = RG_DO_LABEL};
    const char *assembly = expected_assembly(target, &jump);
    cr_assert(assembly, "nothing is expected of primitive %d", jump.primitive);
    const char *name = formatted("label%zu", pieces.count), *word = strstr(assembly, "target");
    const char *aimed =
        formatted("%.*s%s%s", (int)(word - assembly), assembly, name, word + strlen("target"));
    rg_assembler assembler = begin_piece();
    rg_assemble(&assembler, distance < 0 ? label : jump);
    add_bytes(NULL, (size_t)abs(distance));
    rg_assemble(&assembler, distance < 0 ? jump : label);
    end_piece(&assembler, distance < 0 ? formatted("%s: .fill %d; %s", name, -distance, aimed)
                                       : formatted("%s; .fill %d; %s:", aimed, distance, name));
}

static void run_tool(const char *name, const char *const arguments[4])
{
    command_result result = run_program(formatted("%s-%s", tools->prefix, name), arguments[0], arguments[1],
                                        arguments[2], arguments[3]);
    assert_status(result, 0);
    cr_assert_str_empty(result.err);
}

static char *disassemble(const char *file)
{
    command_result result = run_program(
        "sh", "-c",
        "\"$0\" -D -b binary -m \"$1\" -M \"$2\" --no-addresses --no-show-raw-insn \"$3\" >listing",
        formatted("%s-objdump", tools->prefix), tools->machine, tools->syntax, file);
    assert_status(result, 0);
    char *start = strstr(scratch_read("listing", NULL), "<.data>:\n");
    cr_assert(start);
    return start;
}

static const char *take_piece(char **listing)
{
    char *piece = *listing, *end = strstr(piece, tools->separator);
    if (!end)
        return piece;
    *end = 0;
    *listing = end + strlen(tools->separator);
    return piece;
}

void compare_encodings(void)
{
    cr_assert_eq(fclose(source), 0);
    cr_assert_gt(pieces.count, 0);
    run_tool("as", (const char *[4]){"expected.s", "-o", "expected.o"});
    run_tool("objcopy", (const char *[4]){"-Obinary", "-j.text", "expected.o", "expected.bin"});
    scratch_write_bytes("encoded.bin", code.bytes.items, code.bytes.count);
    char *expected = disassemble("expected.bin"), *encoded = disassemble("encoded.bin");
    for (size_t i = 0; i < pieces.count; i++) {
        const char *wanted = take_piece(&expected), *found = take_piece(&encoded);
        if (strcmp(wanted, found) != 0)
            cr_assert_fail("`%s` is%s\nbut the encoder wrote%.2000s", pieces.items[i], wanted, found);
    }
}
