/* Collecting encoded instructions, and aiming jumps at their labels. */
#ifndef RG_RASTER_COMPILE_ASSEMBLER_H
#define RG_RASTER_COMPILE_ASSEMBLER_H

#include "raster/compile/target.h"

typedef struct {
    size_t at;
    uint32_t label;
} rg_open_jump;

/* Start from zero, with the first two fields set. */
typedef struct {
    const rg_compile_target *target;
    rg_machine_code *code;
    RG_ARRAY(size_t) labels;
    RG_ARRAY(rg_open_jump) jumps;
    RG_ARRAY(rg_machine_instruction) postponed;
    bool postponing; /* instructions go after all others */
    bool failed;
} rg_assembler;

uint32_t rg_assembler_add_label(rg_assembler *assembler);
void rg_assemble(rg_assembler *assembler, rg_machine_instruction instruction);
/* Also releases the assembler. False if memory ran out at any point. */
bool rg_assembler_finish(rg_assembler *assembler);

#endif
