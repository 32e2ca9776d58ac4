#include "cli/options.h"
#include "os/json.h"
#include "report/github.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    {"check", rg_check_command, "draw the cases on every pipeline and compare them with their goldens"},
    {"bless", rg_bless_command, "write goldens, drawn afresh or taken from a report"},
    {"render", rg_render_command, "draw one scene to a PNG"},
    {"explain", rg_explain_command, "tell the history of one pixel"},
    {"diff", rg_diff_command, "compare two pictures or two folders of them"},
    {"collect", rg_collect_command, "make a report of the golden assertions in your own tests"},
    {"merge", rg_merge_command, "join the reports of shards into one"},
    {"bench", rg_bench_command, "time scenes on each pipeline"},
    {"record", rg_record_command, "write a scene's frame to a file"},
    {"gif", rg_gif_command, "list a PlayStation 2 GIF packet stream or DMA chain"},
    {"rdp", rg_rdp_command, "list a dump of Nintendo 64 RDP commands"},
    {"list", rg_list_command, "list the cases"},
    {"pipelines", rg_pipelines_command, "say which pipelines can run here"},
    {"init", rg_init_command, "start a suite in your own repository"},
};
enum { COMMAND_COUNT = sizeof commands / sizeof *commands };

static void print_help(FILE *stream)
{
    fputs("Usage: rastergate COMMAND [OPTION...] [ARGUMENT...]\n\n"
          "A rendering test harness and benchmark suite that needs no GPU or display.\n\nCommands:\n",
          stream);
    for (int i = 0; i < COMMAND_COUNT; i++)
        fprintf(stream, "  %-11s%s\n", commands[i].name, commands[i].summary);
    fputs("\nOptions:\n"
          "  -h, --help     show this help; after a command, show that command's\n"
          "  --version      show the version\n\n"
          "Exit status: 0 all is well, 1 a case or comparison failed, 2 bad usage or unusable input.\n",
          stream);
}

/* Output that was lost must not look like success. */
static void check_output(void)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        _exit(rg_refuse("cannot write to standard output"));
}

/* The next file to be opened would take a closed descriptor's number, and receive what is printed. Writing to
   standard output still fails. */
static bool fill_standard_descriptors(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0 &&
            open(descriptor == STDOUT_FILENO ? "/dev/full" : "/dev/null", O_RDWR) != descriptor)
            return false;
    return true;
}

static int run_command(int argc, char **argv)
{
    for (int i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(argv[0], commands[i].name) == 0)
            return commands[i].run(argc, argv);
    return rg_refuse("unknown command '%s'\nTry 'rastergate --help'.", argv[0]);
}

int main(int argc, char **argv)
{
    if (!fill_standard_descriptors())
        return RG_EXIT_UNUSABLE;
    rg_github_guard_output();
    if (atexit(check_output) != 0)
        return rg_refuse("out of memory");
    rg_need_json_memory();
    signal(SIGXFSZ, SIG_IGN); /* a write past the file size limit then fails like one to a full disk */
    if (argc < 2) {
        print_help(stderr);
        return RG_EXIT_UNUSABLE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("rastergate " RG_VERSION);
        return RG_EXIT_OK;
    }
    if (strcmp(argv[1], "help") == 0 && argc == 3)
        return run_command(2, (char *[]){argv[2], "--help", NULL});
    if (strcmp(argv[1], "help") == 0 || strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_help(stdout);
        return RG_EXIT_OK;
    }
    return run_command(argc - 1, argv + 1);
}
