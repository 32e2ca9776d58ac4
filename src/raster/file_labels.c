#include "raster/file_labels.h"

#include "raster/program_check.h"

#include <string.h>

static const char *const prefixes[RG_TYPE_COLOR + 1] = {
    [RG_TYPE_INT] = "int ", [RG_TYPE_UINT] = "uint ", [RG_TYPE_BOOL] = "bool "};

void rg_move_type_into_label(rg_instruction *instruction, const rg_program_desc *program)
{
    const char *prefix = prefixes[instruction->type];
    char *label = instruction->label;
    if (!prefix || !label[0] || !program->source[0])
        return;
    size_t length = strlen(prefix);
    memmove(label + length, label, RG_LABEL_SIZE - length);
    memcpy(label, prefix, length); /* NOLINT(bugprone-not-null-terminated-result) */
    label[RG_LABEL_SIZE - 1] = '\0';
}

void rg_move_type_out_of_label(rg_instruction *instruction, const rg_program_desc *program)
{
    char *label = instruction->label;
    if (!label[0])
        return;
    if (!program->source[0]) {
        instruction->type =
            strstr(label, "color") || strstr(label, "texel") ? RG_TYPE_COLOR : RG_TYPE_UNKNOWN;
        if (strstr(label, "passes ") == label || strcmp(label, "blends") == 0)
            instruction->type = RG_TYPE_BOOL;
        return;
    }
    instruction->type = rg_op_gives_color(instruction->op) ? RG_TYPE_COLOR : RG_TYPE_FLOAT;
    for (rg_value_type type = RG_TYPE_INT; type <= RG_TYPE_BOOL; type++) {
        size_t length = strlen(prefixes[type]);
        if (strncmp(label, prefixes[type], length) == 0 && label[length]) {
            memmove(label, label + length, RG_LABEL_SIZE - length);
            instruction->type = type;
            return;
        }
    }
}
