/* Commands for the user to paste, kept as lists of arguments. */
#ifndef RG_RESULTS_COMMAND_H
#define RG_RESULTS_COMMAND_H

#include "os/texts.h"

/* One line for a POSIX shell, in UTF-8 whatever the arguments are. The caller frees it. */
char *rg_command_line(const rg_texts *arguments);

/* A command that does the same, with any arguments appended to it, and that JSON can hold. */
rg_texts rg_command_as_utf8(const rg_texts *arguments);

#endif
