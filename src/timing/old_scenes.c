#include "timing/old_scenes.h"

#include "os/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LINKS = 40 }; /* as in Linux */

static rg_git_tree *tree_for(rg_old_scenes *scenes, const char *path, rg_error *error)
{
    char *folder = rg_need(rg_path_folder(path));
    char *top = rg_git_top(folder, error);
    free(folder);
    if (!top) {
        rg_fail_in(error, "cannot find the git repository of %s", path);
        return NULL;
    }
    size_t i = 0;
    while (i < scenes->trees.count && strcmp(scenes->trees.items[i].top, top) != 0)
        i++;
    bool open = i < scenes->trees.count;
    if (!open) {
        rg_need_push(&scenes->trees, (rg_git_tree){0});
        open = rg_git_tree_open(&scenes->trees.items[i], top, scenes->ref, error);
    }
    free(top);
    return open ? &scenes->trees.items[i] : NULL;
}

/* Follows today's links only until the path is in the work tree: from there on, the ref's own apply. A ".."
   is resolved today, since it may climb from a folder that git does not have. */
static char *path_as_named(const rg_git_tree *tree, const char *path)
{
    char *whole = rg_need_text("%s%s/", *path == '/' ? "" : "./", path);
    char *found = NULL;
    for (char *slash = strchr(whole + 1, '/'); slash && !found; slash = strchr(slash + 1, '/')) {
        if (strstr(slash, "/../"))
            continue;
        char real[PATH_MAX];
        *slash = '\0';
        bool inside = realpath(whole, real) && rg_path_is_inside(real, tree->top);
        *slash = '/';
        if (inside) {
            char *today = rg_need_text("%s%.*s", real, (int)strlen(slash) - 1, slash);
            found = rg_git_tree_path(tree, today);
            free(today);
        }
    }
    free(whole);
    return found;
}

/* Checks out the file that `path` leads to, through any links. */
static bool fill_file(rg_git_tree *tree, const char *path, rg_error *error)
{
    char *entry = rg_real_entry(path);
    char target[PATH_MAX];
    ssize_t length;
    for (int i = 0; entry && i < MOST_LINKS && (length = readlink(entry, target, sizeof target - 1)) > 0;
         i++) {
        target[length] = '\0';
        char *folder = rg_need(rg_path_folder(entry));
        char *next = rg_need(rg_path_join(folder, target));
        free(entry);
        entry = rg_real_entry(next);
        free(next);
        free(folder);
    }
    bool filled = !entry || rg_git_tree_fill(tree, entry, error);
    free(entry);
    return filled;
}

static bool fill_folder(rg_git_tree *tree, const char *folder, rg_error *error)
{
    char real[PATH_MAX];
    return !realpath(folder, real) || rg_git_tree_fill(tree, real, error);
}

/* Takes `candidate`, which may be NULL, for the scene if the ref has it and none was found before. */
static bool try_scene(rg_git_tree *tree, char *candidate, rg_old_scene *old, rg_error *error)
{
    bool wanted = candidate && !old->path;
    bool tried = !wanted || fill_file(tree, candidate, error);
    if (tried && wanted && rg_is_file(candidate))
        old->path = candidate;
    else
        free(candidate);
    return tried;
}

/* By its name; else by where today's links lead; else by its name before a rename. */
static bool find_scene(rg_git_tree *tree, const char *path, rg_old_scene *old, rg_error *error)
{
    char real[PATH_MAX];
    if (!try_scene(tree, path_as_named(tree, path), old, error))
        return false;
    if (old->path || !realpath(path, real) || !rg_path_is_inside(real, tree->top))
        return true;
    char *renamed = NULL;
    return try_scene(tree, rg_git_tree_path(tree, real), old, error) &&
           (old->path ||
            (rg_git_tree_old_scene(tree, real, &renamed, error) && try_scene(tree, renamed, old, error)));
}

static char *find_cases_folder(const rg_git_tree *tree, const char *folder)
{
    char real[PATH_MAX];
    char *named = path_as_named(tree, folder);
    if (named && (rg_is_folder(named) || !realpath(folder, real)))
        return named;
    free(named);
    return realpath(folder, real) ? rg_git_tree_path(tree, real) : rg_need_copy(folder);
}

bool rg_find_old_scene(rg_old_scenes *scenes, const char *path, const char *cases_folder, rg_old_scene *old,
                       rg_error *error)
{
    *old = (rg_old_scene){0};
    rg_git_tree *tree = tree_for(scenes, path, error);
    if (!tree || !find_scene(tree, path, old, error))
        return false;
    old->commit = tree->commit;
    old->copy = tree->copy;
    if (!old->path)
        return true;
    /* The path rule lets a scene read nothing outside these two. */
    char *own_folder = rg_need(rg_path_folder(old->path));
    old->cases_folder = find_cases_folder(tree, cases_folder);
    bool filled = fill_folder(tree, own_folder, error) && fill_folder(tree, old->cases_folder, error);
    free(own_folder);
    return filled;
}

void rg_old_scene_free(rg_old_scene *old)
{
    free(old->path);
    free(old->cases_folder);
}

void rg_old_scenes_free(rg_old_scenes *scenes)
{
    for (size_t i = 0; i < scenes->trees.count; i++)
        rg_git_tree_close(&scenes->trees.items[i]);
    free(scenes->trees.items);
}
