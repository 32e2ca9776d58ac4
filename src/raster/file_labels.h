/* Version 1 frame files have no field for a value's type, so their labels spell it. Among a program's GLSL
   variables, one that is no float starts with "int ", "uint " or "bool ". In a program without source, a
   colour has "color" or "texel" in its label, a condition is "blends" or starts with "passes ", and no other
   type is kept. */
#ifndef RG_RASTER_FILE_LABELS_H
#define RG_RASTER_FILE_LABELS_H

#include "raster/program.h"

void rg_move_type_into_label(rg_instruction *instruction, const rg_program_desc *program);
void rg_move_type_out_of_label(rg_instruction *instruction, const rg_program_desc *program);

#endif
