/* The runner obeys a line that starts with "::", after blanks of any alphabet, and "##[" anywhere in one. A
   backslash spoils both. Filtering the streams covers every place that prints a user's text. */
#include "report/github.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    FILE *original;
    bool line_begun;
    int hashes; /* that the line so far ends with, up to 2 */
} guard;

static guard guards[2];

bool rg_on_github(void)
{
    const char *actions = getenv("GITHUB_ACTIONS");
    return actions && strcmp(actions, "true") == 0;
}

static ssize_t write_guarded(void *cookie, const char *text, size_t size)
{
    guard *state = cookie;
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)text[i];
        bool may_be_two_colons = byte == ':' && (i + 1 == size || text[i + 1] == ':');
        if ((may_be_two_colons && !state->line_begun) || (byte == '[' && state->hashes == 2))
            fputc('\\', state->original);
        fputc(byte, state->original);
        state->line_begun = byte != '\n' && byte != '\r' && (state->line_begun || isgraph(byte));
        state->hashes = byte != '#' ? 0 : state->hashes + (state->hashes < 2);
    }
    return fflush(state->original) == 0 && !ferror(state->original) ? (ssize_t)size : 0;
}

static FILE *guarded(FILE *original, guard *state, int buffering)
{
    state->original = original;
    setvbuf(original, NULL, _IOFBF, 0);
    FILE *stream = rg_need(fopencookie(state, "w", (cookie_io_functions_t){.write = write_guarded}));
    setvbuf(stream, NULL, buffering, 0);
    return stream;
}

void rg_github_guard_output(void)
{
    if (!rg_on_github())
        return;
    stdout = guarded(stdout, &guards[0], _IOFBF);
    stderr = guarded(stderr, &guards[1], _IONBF);
}

FILE *rg_github_command_stream(void)
{
    fflush(stdout);
    return guards[0].original ? guards[0].original : stdout;
}
