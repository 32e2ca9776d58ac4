/* The kinds of file that commands write where the user says. Each replaces only its own kind. */
#ifndef RG_CLI_OUTPUTS_H
#define RG_CLI_OUTPUTS_H

#include "os/file.h"

extern const rg_file_kind rg_picture_output, rg_frame_output;
extern const rg_file_kind rg_bench_json_output, rg_bench_markdown_output, rg_bench_html_output;

/* Fails for a name that promises a format other than PNG. */
bool rg_name_suits_png(const char *path, rg_error *error);

#endif
