/* Paths and folders. Returned `char *` are the caller's to free, and NULL on failure. */
#ifndef RG_OS_PATH_H
#define RG_OS_PATH_H

#include "raster/error.h"

/* `name` alone if it is absolute, or if `folder` is empty or ".". */
char *rg_path_join(const char *folder, const char *name);
/* As dirname(1): "." for a bare name. */
char *rg_path_folder(const char *path);
/* What follows the last slash. */
const char *rg_path_name(const char *path);
/* `extension` includes the dot; letter case is ignored. */
bool rg_path_has_extension(const char *path, const char *extension);
/* Whether `path` is `folder` or lies below it. Both must come from realpath(). */
bool rg_path_is_inside(const char *path, const char *folder);

/* These follow symbolic links. */
bool rg_is_folder(const char *path);
bool rg_is_file(const char *path);
bool rg_is_same_file(const char *first, const char *second);
/* Whether both exist, and `path` is `folder` or lies below it. */
bool rg_lies_in(const char *path, const char *folder);

/* As realpath(), but a link at the end is not followed: this is the file that unlink() would remove. */
char *rg_real_entry(const char *path);

/* As realpath(), for a path whose last parts need not exist yet. */
char *rg_resolve_path(const char *path);

/* As mkdir -p; the second makes the folder that is to hold the file `path`. */
bool rg_make_folders(const char *path, rg_error *error);
bool rg_make_parent_folders(const char *path, rg_error *error);

/* A new private folder under $TMPDIR or /tmp. */
char *rg_make_scratch_folder(rg_error *error);
/* Removes the folders between `root` and the place of the file `path`, as far as they are empty. */
void rg_remove_empty_folders(const char *path, const char *root);
/* As rm -rf: links are removed, not followed. */
void rg_remove_tree(const char *path);

/* A program that ships with the command: beside it, or in ../libexec/rastergate/. NULL if in neither. */
char *rg_find_companion(const char *name);
/* The executable that `name` means on $PATH (or as a path, if it has a slash). NULL if there is none. */
char *rg_find_program(const char *name);

#endif
