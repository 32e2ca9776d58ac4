/* Holding an encoder to binutils. What it should write is given as assembly, and the disassembler reads both
   that and what it did write. */
#ifndef RG_TESTS_COMPILE_ENCODINGS_H
#define RG_TESTS_COMPILE_ENCODINGS_H

#include "raster/compile/assembler.h"

/* The assembly for one instruction that follows a label, from the instruction set's manual. Jumps lead to
   `target`. NULL if nobody has written it down. */
const char *x86_assembly(const rg_compile_target *target, const rg_machine_instruction *instruction);
const char *neon_assembly(const rg_machine_instruction *instruction);
const char *expected_assembly(const rg_compile_target *target, const rg_machine_instruction *instruction);

void begin_encodings(const rg_compile_target *chosen);
/* One piece of code, which starts as a function does. `;` parts the instructions of `assembly`. */
void expect_encoding(const rg_machine_instruction *instructions, size_t count, const char *assembly);
/* A jump over `distance` bytes of zeros, which is negative for a jump back. */
void expect_jump(rg_machine_instruction jump, int32_t distance);
/* Fails the test at the first piece that differs. */
void compare_encodings(void);

#endif
