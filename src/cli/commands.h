/* The subcommands. Each gets the arguments from its own name on, and returns the exit status.
   main() turns a failed write to standard output into RG_EXIT_UNUSABLE. */
#ifndef RG_CLI_COMMANDS_H
#define RG_CLI_COMMANDS_H

enum {
    RG_EXIT_OK,
    RG_EXIT_FAILED,   /* a case or comparison failed */
    RG_EXIT_UNUSABLE, /* bad usage or unusable input */
};

int rg_bench_command(int argc, char **argv);
int rg_bless_command(int argc, char **argv);
int rg_check_command(int argc, char **argv);
int rg_collect_command(int argc, char **argv);
int rg_diff_command(int argc, char **argv);
int rg_explain_command(int argc, char **argv);
int rg_gif_command(int argc, char **argv);
int rg_rdp_command(int argc, char **argv);
int rg_init_command(int argc, char **argv);
int rg_list_command(int argc, char **argv);
int rg_merge_command(int argc, char **argv);
int rg_pipelines_command(int argc, char **argv);
int rg_record_command(int argc, char **argv);
int rg_render_command(int argc, char **argv);

#endif
