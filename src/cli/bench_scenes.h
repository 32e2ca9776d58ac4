/* From bench's operands to its scenes, each with a name of its own. */
#ifndef RG_CLI_BENCH_SCENES_H
#define RG_CLI_BENCH_SCENES_H

#include "timing/old_scenes.h"

typedef struct {
    char *path;
    char *longest_name; /* its absolute path, without .lua */
    const char *name;   /* the end of that */
    bool in_folder;     /* rather than named itself */
    rg_old_scene old;   /* only with --against-ref */
} rg_bench_scene;

typedef RG_ARRAY(rg_bench_scene) rg_bench_scenes;

/* A scene that is named twice is listed once. Free the list whatever the result. */
bool rg_list_bench_scenes(char *const *paths, size_t count, rg_bench_scenes *scenes, rg_error *error);
void rg_bench_scenes_free(rg_bench_scenes *scenes);

#endif
