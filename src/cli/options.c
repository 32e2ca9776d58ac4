#include "cli/options.h"

#include "raster/limits.h"

#include <errno.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 40, FIRST_LONG_CODE = 256, HELP_COLUMN = 26 };

int rg_refuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("rastergate: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return RG_EXIT_UNUSABLE;
}

static void print_option(const rg_option *option)
{
    int width =
        option->letter ? printf("  -%c, --%s", option->letter, option->name) : printf("  --%s", option->name);
    if (option->value)
        width += printf(" %s", option->value);
    printf("%*s%s\n", width < HELP_COLUMN - 2 ? HELP_COLUMN - width : 2, "", option->help);
}

static _Noreturn void exit_with_help(const rg_usage *usage, const char *command)
{
    printf("Usage: rastergate %s [OPTION...]%s%s\n\n%s\n\nOptions:\n", command, *usage->operands ? " " : "",
           usage->operands, usage->description);
    for (const rg_option *option = usage->options; option->name; option++)
        print_option(option);
    print_option(&(rg_option){.name = "help", .letter = 'h', .help = "show this help"});
    exit(RG_EXIT_OK);
}

static _Noreturn void exit_with_hint(const char *command)
{
    fprintf(stderr, "Try 'rastergate %s --help'.\n", command);
    exit(RG_EXIT_UNUSABLE);
}

static int code_of(const rg_usage *usage, const rg_option *option)
{
    return option->letter ? option->letter : FIRST_LONG_CODE + (int)(option - usage->options);
}

typedef struct {
    struct option names[MAX_OPTIONS + 2];
    char letters[2 * MAX_OPTIONS + 3];
} getopt_tables;

static getopt_tables make_tables(const rg_usage *usage)
{
    getopt_tables tables = {.names = {{.name = "help", .val = 'h'}}, .letters = ":h"};
    size_t length = strlen(tables.letters);
    for (int i = 0; i < MAX_OPTIONS && usage->options[i].name; i++) {
        const rg_option *option = &usage->options[i];
        tables.names[i + 1] = (struct option){.name = option->name,
                                              .has_arg = option->value ? required_argument : no_argument,
                                              .val = code_of(usage, option)};
        if (option->letter)
            tables.letters[length++] = option->letter;
        if (option->letter && option->value)
            tables.letters[length++] = ':';
    }
    return tables;
}

static bool apply_option(const rg_usage *usage, int code, const char *word)
{
    for (const rg_option *option = usage->options; option->name; option++) {
        rg_error error;
        if (code == '?' && optopt == code_of(usage, option)) {
            rg_refuse("--%s takes no value", option->name);
            return false;
        }
        if (code == code_of(usage, option)) {
            if (option->parse(optarg, option->target, &error))
                return true;
            rg_refuse("--%s '%s': %s", option->name, optarg, error.message);
            return false;
        }
    }
    if (code == ':')
        rg_refuse("%s needs a value", word);
    else if (optopt > 0 && optopt < FIRST_LONG_CODE)
        rg_refuse("unknown option '-%c'", optopt);
    else
        rg_refuse("unknown option '%s'", word);
    return false;
}

rg_operands rg_parse_arguments(const rg_usage *usage, int argc, char **argv)
{
    getopt_tables tables = make_tables(usage);
    for (int code; (code = getopt_long(argc, argv, tables.letters, tables.names, NULL)) != -1;) {
        if (code == 'h')
            exit_with_help(usage, argv[0]);
        if (!apply_option(usage, code, argv[optind - 1]))
            exit_with_hint(argv[0]);
    }
    int count = argc - optind;
    if (count < usage->fewest)
        rg_refuse("%s needs %s", argv[0], usage->operands);
    else if (count > usage->most)
        rg_refuse("unexpected argument '%s'", argv[optind + usage->most]);
    else
        return (rg_operands){argv + optind, (size_t)count};
    exit_with_hint(argv[0]);
}

bool rg_parse_integers(const char *text, char separator, int count, int64_t least, int64_t most,
                       int64_t *values)
{
    for (int i = 0; i < count; i++) {
        char *end;
        errno = 0;
        values[i] = strtoll(text, &end, 10);
        if (errno || end == text || *end != (i + 1 < count ? separator : '\0') || values[i] < least ||
            values[i] > most)
            return false;
        text = end + 1;
    }
    return true;
}

static bool parse_bounded(const char *text, uint32_t least, uint32_t most, uint32_t *target, rg_error *error)
{
    int64_t value;
    if (!rg_parse_integers(text, 0, 1, least, most, &value))
        return rg_fail(error, RG_ERROR_INPUT, "expected a whole number from %u to %u", least, most);
    *target = (uint32_t)value;
    return true;
}

bool rg_option_flag(const char *text, void *target, rg_error *error)
{
    (void)text;
    (void)error;
    *(bool *)target = true;
    return true;
}

bool rg_option_text(const char *text, void *target, rg_error *error)
{
    *(const char **)target = text;
    return *text || rg_fail(error, RG_ERROR_INPUT, "the value is empty");
}

bool rg_option_output(const char *text, void *target, rg_error *error)
{
    return rg_option_text(strcmp(text, "-") == 0 ? RG_STANDARD_OUTPUT : text, target, error);
}

bool rg_option_unsigned(const char *text, void *target, rg_error *error)
{
    return parse_bounded(text, 0, INT32_MAX, target, error);
}

bool rg_option_positive(const char *text, void *target, rg_error *error)
{
    return parse_bounded(text, 1, INT32_MAX, target, error);
}

bool rg_option_threads(const char *text, void *target, rg_error *error)
{
    return parse_bounded(text, 1, RG_MAX_THREADS, target, error);
}

bool rg_option_seconds(const char *text, void *target, rg_error *error)
{
    enum { MOST_SECONDS = 1000000 };
    char *end;
    double seconds = strtod(text, &end);
    if (*end || !(seconds > 0 && seconds <= (double)MOST_SECONDS))
        return rg_fail(error, RG_ERROR_INPUT, "expected seconds, above 0 and at most %d", MOST_SECONDS);
    *(double *)target = seconds;
    return true;
}

bool rg_option_frame(const char *text, void *target, rg_error *error)
{
    int64_t number;
    if (!rg_parse_integers(text, 0, 1, INT32_MIN, INT32_MAX, &number))
        return rg_fail(error, RG_ERROR_INPUT, "expected a frame number");
    *(rg_frame_choice *)target = (rg_frame_choice){.given = true, .number = (int32_t)number};
    return true;
}

bool rg_option_pipeline(const char *text, void *target, rg_error *error)
{
    return rg_pipeline_from_name(text, target) ||
           rg_fail(error, RG_ERROR_INPUT,
                   "no pipeline is called '%s'; there are scalar, sse, avx2, avx512 and neon", text);
}

bool rg_option_engine(const char *text, void *target, rg_error *error)
{
    return rg_engine_from_name(text, target) ||
           rg_fail(error, RG_ERROR_INPUT,
                   "no engine is called '%s'; there are auto, interpreter and compiler", text);
}

/* `parse` reads the name of one value of an enum. */
static bool parse_list(const char *text, rg_option_parser *parse, bool *listed, rg_error *error)
{
    do {
        size_t length = strcspn(text, ",");
        char name[RG_NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        unsigned value;
        if (!parse(name, &value, error))
            return false;
        listed[value] = true;
        text += length;
    } while (*text++);
    return true;
}

bool rg_option_pipelines(const char *text, void *target, rg_error *error)
{
    return parse_list(text, rg_option_pipeline, target, error);
}

bool rg_option_engines(const char *text, void *target, rg_error *error)
{
    return parse_list(text, rg_option_engine, target, error);
}
