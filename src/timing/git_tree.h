/* The files of a git commit, in a scratch folder. The repository, its index and its work tree are only read.
 */
#ifndef RG_TIMING_GIT_TREE_H
#define RG_TIMING_GIT_TREE_H

#include "os/scratch.h"
#include "os/texts.h"

typedef struct rg_git_tree {
    char *top; /* the real path of the work tree */
    char *commit;
    char *copy;         /* the real path of the folder that stands for `top` */
    rg_scratch scratch; /* holds an index of our own, and `copy` unless this is a submodule */
    rg_texts files;     /* the regular files that are not in `copy` yet, from its top */
    RG_ARRAY(struct rg_git_tree) submodules;
} rg_git_tree;

/* The real path of the work tree that holds `folder`, to be freed; NULL on failure. */
char *rg_git_top(const char *folder, rg_error *error);

/* Makes the commit's folders and links, but none of its files: a repository may be far larger than its
   scenes. Close the tree whatever the result. */
bool rg_git_tree_open(rg_git_tree *tree, const char *top, const char *ref, rg_error *error);
void rg_git_tree_close(rg_git_tree *tree);

/* Checks out the files at or below `real_path`, which lies in the copy or has no effect. */
bool rg_git_tree_fill(rg_git_tree *tree, const char *real_path, rg_error *error);

/* What stands for `real_path` in the copy, to be freed: the path itself if it is outside the work tree. */
char *rg_git_tree_path(const rg_git_tree *tree, const char *real_path);

/* The same for a scene that git knows to have been renamed since, under its old name; else *path is NULL. */
bool rg_git_tree_old_scene(const rg_git_tree *tree, const char *real_path, char **path, rg_error *error);

#endif
