#include "raster/compile/assembler.h"

#include <stdlib.h>
#include <string.h>

uint32_t rg_assembler_add_label(rg_assembler *assembler)
{
    assembler->failed = assembler->failed || !rg_array_push(&assembler->labels, 0);
    return (uint32_t)assembler->labels.count - 1;
}

void rg_assemble(rg_assembler *assembler, rg_machine_instruction instruction)
{
    rg_machine_code *code = assembler->code;
    assembler->failed =
        assembler->failed ||
        !(assembler->postponing ? rg_array_push(&assembler->postponed, instruction)
                                : rg_array_reserve(&code->bytes.items, &code->bytes.capacity,
                                                   code->bytes.count + RG_MOST_INSTRUCTION_BYTES, 1));
    if (assembler->failed || assembler->postponing)
        return;
    if (instruction.primitive == RG_DO_LABEL) {
        assembler->labels.items[instruction.immediate] = code->bytes.count;
        code->loaded_table = 0;
        memset(code->masked_registers, 0, sizeof code->masked_registers);
        return;
    }
    assembler->target->encode(assembler->target, &instruction, code);
    if (rg_jumps(instruction.primitive))
        assembler->failed =
            !rg_array_push(&assembler->jumps, (rg_open_jump){code->jump, instruction.immediate});
}

bool rg_assembler_finish(rg_assembler *assembler)
{
    for (size_t i = 0; i < assembler->postponed.count; i++)
        rg_assemble(assembler, assembler->postponed.items[i]);
    for (size_t i = 0; i < assembler->jumps.count && !assembler->failed; i++) {
        rg_open_jump jump = assembler->jumps.items[i];
        assembler->target->aim_jump(assembler->code->bytes.items, jump.at,
                                    assembler->labels.items[jump.label]);
    }
    free(assembler->labels.items);
    free(assembler->jumps.items);
    free(assembler->postponed.items);
    return !assembler->failed;
}
