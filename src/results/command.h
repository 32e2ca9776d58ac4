/* Commands for the user to paste, kept as lists of arguments. */
#ifndef RG_RESULTS_COMMAND_H
#define RG_RESULTS_COMMAND_H

#include "image/compare.h"
#include "os/texts.h"

/* One line for a POSIX shell, in UTF-8 whatever the arguments are. The caller frees it. */
char *rg_command_line(const rg_texts *arguments);

/* A command that does the same, with any arguments appended to it, and that JSON can hold. */
rg_texts rg_command_as_utf8(const rg_texts *arguments);

/* Appends the option unless `value` is NULL or `usual`, which may be NULL too. */
void rg_paste_option(rg_texts *command, const char *option, const char *value, const char *usual);
void rg_paste_tolerance(rg_texts *command, const rg_tolerance *tolerance);
/* A path or name, in a form that never reads as an option. */
void rg_paste_operand(rg_texts *command, const char *operand);

#endif
