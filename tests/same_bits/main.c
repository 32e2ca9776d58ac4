/* Compares seeded random frames across pipelines and thread counts; `make same-bits` runs it. */
#include "random/same_bits.h"

#include <ctype.h>
#include <stdlib.h>

static bool read_number(const char *text, uint64_t *number)
{
    char *end;
    *number = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end;
}

int main(int argc, char **argv)
{
    same_bits_run run = {.draw = draw_on_runner, .log = stdout};
    if (argc != 5 || !read_number(argv[1], &run.first_seed) || !read_number(argv[2], &run.frames) ||
        !read_number(argv[3], &run.emulated_frames)) {
        fputs("usage: same-bits SEED FRAMES EMULATED_FRAMES FOLDER\n", stderr);
        return 2;
    }
    run.folder = argv[4];
    setvbuf(stdout, NULL, _IOLBF, 0);
    return check_same_bits(&run) ? 0 : 1;
}
