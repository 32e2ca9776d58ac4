/* Small suites in the scratch folder, and what the command made of them. */
#ifndef RG_TESTS_GATE_FIXTURE_H
#define RG_TESTS_GATE_FIXTURE_H

#include "os/json.h"
#include "support/support.h"

/* Writes cases/NAME.lua: 8x8 and black, with a 2x2 square at 2,3 drawn on line 4. `red` is a Lua
   expression that may use `frame`; `keys` are further keys, each with its comma. */
void write_scene(const char *name, const char *red, const char *keys);
/* The same picture, as a PNG. */
void write_picture(const char *path, int red);
/* Both, with one red. */
void write_passing_case(const char *name);
int square_red(const char *path);

/* One pipeline keeps the tests quick. */
#define check(...) run_rastergate("check", "--pipeline", "scalar", __VA_ARGS__)
#define bless(...) run_rastergate("bless", "--pipeline", "scalar", __VA_ARGS__)
#define EVERYTHING "--"
#define merge(...) run_rastergate("merge", __VA_ARGS__)
#define diff(...) run_rastergate("diff", __VA_ARGS__)

/* These stay valid until the next call of either. */
json_t *results_in(const char *folder);
json_t *result_of(const char *name); /* in build/report */

#define assert_verdict(name, verdict) cr_assert_str_eq(rg_text_field(result_of(name), "verdict"), verdict)
#define assert_cause(name, cause) cr_assert_str_eq(rg_text_field(result_of(name), "cause"), cause)

/* Runs a shell script with the command as $0. */
command_result run_shell(const char *script);
/* The same, for one that must succeed; returns what it printed. */
const char *shell(const char *script);
/* The name of everything below the folders, with where each link leads and a sum of each file. */
const char *contents_of(const char *folders);
/* Runs the rest of the line of `output` that has `label`, as a user would paste it. */
command_result paste(const char *output, const char *label);

#endif
