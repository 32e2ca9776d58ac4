/* Results on the terminal. */
#ifndef RG_CLI_CONSOLE_H
#define RG_CLI_CONSOLE_H

#include "gate/result.h"

typedef enum { RG_TONE_GOOD, RG_TONE_BAD, RG_TONE_WARY } rg_tone;

/* A heading, in colour on a terminal unless NO_COLOR is set, then any warnings and all that is known of a
   failure. `out` is the folder of its pictures, or NULL. */
void rg_print_result(const json_t *result, rg_tone tone, const char *heading, const char *out);

/* Concludes the results, prints them, and writes the reports. Takes over `results`; if they are NULL it
   prints `error`. Returns the exit status. */
int rg_deliver_results(json_t *results, const char *out, bool verbose, rg_error *error);

#endif
