/* Small string helpers. Returned strings are the caller's to free, and NULL when memory ran out. */
#ifndef RG_OS_TEXT_H
#define RG_OS_TEXT_H

#include "raster/error.h"

char *rg_format(const char *format, ...) __attribute__((format(printf, 1, 2)));

bool rg_starts_with(const char *text, const char *prefix);
/* Moves `*text` past the prefix, if it starts with it. */
bool rg_take_prefix(const char **text, const char *prefix);

static inline const char *rg_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* `word` as a POSIX shell reads it back, quoted only if it has to be. For commands that we print. */
char *rg_shell_quote(const char *word);

/* Splits at blanks, honouring '...', "..." and backslashes as a shell does. Nothing is expanded, and
   unquoted shell syntax (| & ; < > ` $) is refused. Returns at least one word and then NULL, in one
   allocation to free(); or NULL on failure. */
char **rg_split_command(const char *command, rg_error *error);

#endif
