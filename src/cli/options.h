/* Command lines. A command describes its options in one table, which gives both parsing and --help:

       const rg_option options[] = {
           {"threads", 0, "N", "threads to draw with (default: 1)", rg_option_threads, &threads},
           {0},
       };
       const rg_usage usage = {"SCENE", "Draws one picture.", 1, 1, options};
       rg_operands operands = rg_parse_arguments(&usage, argc, argv);
*/
#ifndef RG_CLI_OPTIONS_H
#define RG_CLI_OPTIONS_H

#include "cli/commands.h"
#include "raster/replay.h"

/* Stores what `text` says in `target`. A message says what was expected; the caller names the option. */
typedef bool rg_option_parser(const char *text, void *target, rg_error *error);

typedef struct {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* its name in the help, or NULL if the option takes none */
    const char *help;
    rg_option_parser *parse;
    void *target;
} rg_option;

enum { RG_ANY_NUMBER = 1 << 30 };

typedef struct {
    const char *operands; /* as the help shows them */
    const char *description;
    int fewest, most;         /* operands */
    const rg_option *options; /* ends with a zeroed entry */
} rg_usage;

typedef struct {
    char **words;
    size_t count;
} rg_operands;

/* Exits after --help, and with RG_EXIT_UNUSABLE after bad usage, so call it before acquiring anything. */
rg_operands rg_parse_arguments(const rg_usage *usage, int argc, char **argv);

/* Prints "rastergate: " and the message on standard error, and returns RG_EXIT_UNUSABLE. */
int rg_refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Reads exactly `count` decimal integers within the bounds, with `separator` between them. */
bool rg_parse_integers(const char *text, char separator, int count, int64_t least, int64_t most,
                       int64_t *values);

typedef struct {
    bool given;
    int32_t number;
} rg_frame_choice;

#define RG_STANDARD_OUTPUT "/dev/stdout"

rg_option_parser rg_option_flag;      /* bool */
rg_option_parser rg_option_text;      /* const char *, not empty */
rg_option_parser rg_option_output;    /* the same, with RG_STANDARD_OUTPUT for "-" */
rg_option_parser rg_option_unsigned;  /* uint32_t */
rg_option_parser rg_option_positive;  /* uint32_t, from 1 */
rg_option_parser rg_option_threads;   /* uint32_t, from 1 to RG_MAX_THREADS */
rg_option_parser rg_option_seconds;   /* double, above 0 */
rg_option_parser rg_option_frame;     /* rg_frame_choice */
rg_option_parser rg_option_engine;    /* rg_engine */
rg_option_parser rg_option_engines;   /* bool[RG_ENGINE_COUNT], from "A,B"; may be repeated */
rg_option_parser rg_option_pipeline;  /* rg_pipeline */
rg_option_parser rg_option_pipelines; /* bool[RG_PIPELINE_COUNT], from "A,B"; may be repeated */

#endif
