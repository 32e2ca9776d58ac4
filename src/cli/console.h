/* Results on the terminal. */
#ifndef RG_CLI_CONSOLE_H
#define RG_CLI_CONSOLE_H

#include "results/results.h"

typedef enum { RG_TONE_GOOD, RG_TONE_BAD, RG_TONE_WARY } rg_tone;

/* A heading, in colour on a terminal unless NO_COLOR is set, then any warnings and all that is known of a
   failure. `out` is the folder of its pictures, or NULL. */
void rg_print_result(const rg_result *result, rg_tone tone, const char *heading, const char *out);

/* Each text after `start`, with nothing in it that could steer the terminal. */
void rg_print_lines(const char *start, const rg_texts *texts);

/* Concludes the results, prints them, and writes the reports. Returns the exit status. */
int rg_deliver_results(rg_results *results, const char *out, bool verbose);

#endif
