/* Scenes as a git ref has them, with all that they may read. */
#ifndef RG_TIMING_OLD_SCENES_H
#define RG_TIMING_OLD_SCENES_H

#include "timing/git_tree.h"

/* Start with `ref` alone. It is looked up in each scene's own repository. */
typedef struct {
    const char *ref;
    RG_ARRAY(rg_git_tree) trees;
} rg_old_scenes;

typedef struct {
    char *path; /* NULL if the ref has no such scene */
    char *cases_folder;
    const char *commit;
    const char *copy; /* the scratch folder that stands for the repository in those paths */
} rg_old_scene;

/* Free `old` whatever the result. Its files last until `scenes` is freed. */
bool rg_find_old_scene(rg_old_scenes *scenes, const char *path, const char *cases_folder, rg_old_scene *old,
                       rg_error *error);
void rg_old_scene_free(rg_old_scene *old);
void rg_old_scenes_free(rg_old_scenes *scenes);

#endif
