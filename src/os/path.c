#include "os/path.h"

#include "os/text.h"

#include <errno.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *rg_path_join(const char *folder, const char *name)
{
    if (name[0] == '/' || folder[0] == '\0' || strcmp(folder, ".") == 0)
        return strdup(name);
    return rg_format("%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

char *rg_path_folder(const char *path)
{
    char *copy = strdup(path);
    char *folder = copy ? strdup(dirname(copy)) : NULL;
    free(copy);
    return folder;
}

const char *rg_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool rg_path_has_extension(const char *path, const char *extension)
{
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

bool rg_path_is_inside(const char *path, const char *folder)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

bool rg_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool rg_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool rg_is_same_file(const char *first, const char *second)
{
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool rg_lies_in(const char *path, const char *folder)
{
    char real_path[PATH_MAX], real_folder[PATH_MAX];
    return realpath(path, real_path) && realpath(folder, real_folder) &&
           rg_path_is_inside(real_path, real_folder);
}

char *rg_resolve_path(const char *path)
{
    char *real = realpath(path, NULL), *parent = real ? NULL : rg_path_folder(path);
    char *folder = parent && strcmp(parent, path) != 0 ? rg_resolve_path(parent) : NULL;
    char *copy = folder ? strdup(path) : NULL;
    if (copy)
        real = rg_path_join(folder, basename(copy));
    free(copy);
    free(folder);
    free(parent);
    return real;
}

char *rg_real_entry(const char *path)
{
    char *parent = rg_path_folder(path), folder[PATH_MAX];
    char *entry = parent && realpath(parent, folder) ? rg_path_join(folder, rg_path_name(path)) : NULL;
    free(parent);
    return entry;
}

static bool make_folder(const char *path, rg_error *error)
{
    int cause = mkdir(path, 0777) == 0 ? 0 : errno;
    return cause == 0 || rg_is_folder(path) ||
           rg_fail(error, RG_ERROR_SYSTEM, "cannot make the folder %s: %s", path, strerror(cause));
}

bool rg_make_folders(const char *path, rg_error *error)
{
    if (rg_is_folder(path))
        return true;
    char *part = strdup(path);
    if (!part)
        return rg_fail_memory(error);
    bool ok = true;
    for (char *slash = strchr(part + (*part == '/'), '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        ok = make_folder(part, error);
        *slash = '/';
    }
    free(part);
    return ok && make_folder(path, error);
}

bool rg_make_parent_folders(const char *path, rg_error *error)
{
    char *folder = rg_path_folder(path);
    bool ok = folder ? rg_make_folders(folder, error) : rg_fail_memory(error);
    free(folder);
    return ok;
}

char *rg_make_scratch_folder(rg_error *error)
{
    const char *base = getenv("TMPDIR");
    if (!base || !*base)
        base = "/tmp";
    char *path = rg_path_join(base, "rastergate-XXXXXX");
    if (path && mkdtemp(path))
        return path;
    rg_fail(error, RG_ERROR_SYSTEM, "cannot make a scratch folder in %s: %s", base, strerror(errno));
    free(path);
    return NULL;
}

void rg_remove_empty_folders(const char *path, const char *root)
{
    char *parent = rg_path_folder(path), folder[PATH_MAX], top[PATH_MAX];
    if (parent && realpath(parent, folder) && realpath(root, top) && rg_path_is_inside(folder, top))
        while (strlen(folder) > strlen(top) && rmdir(folder) == 0)
            *strrchr(folder, '/') = '\0';
    free(parent);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    (void)status, (void)kind, (void)position;
    remove(path);
    return 0;
}

void rg_remove_tree(const char *path)
{
    enum { OPEN_FOLDERS = 16 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

/* Frees `path` unless it is returned. */
static char *if_executable(char *path)
{
    if (path && rg_is_file(path) && access(path, X_OK) == 0)
        return path;
    free(path);
    return NULL;
}

char *rg_find_companion(const char *name)
{
    char *program = realpath("/proc/self/exe", NULL);
    char *folder = program ? rg_path_folder(program) : NULL;
    free(program);
    if (!folder)
        return NULL;
    char *path = if_executable(rg_format("%s/%s", folder, name));
    if (!path)
        path = if_executable(rg_format("%s/../libexec/rastergate/%s", folder, name));
    free(folder);
    return path;
}

char *rg_find_program(const char *name)
{
    if (strchr(name, '/'))
        return if_executable(strdup(name));
    const char *folders = getenv("PATH");
    for (folders = folders ? folders : "/usr/bin:/bin"; *folders; folders += strspn(folders, ":")) {
        size_t length = strcspn(folders, ":");
        char *path = length ? if_executable(rg_format("%.*s/%s", (int)length, folders, name)) : NULL;
        if (path)
            return path;
        folders += length;
    }
    return NULL;
}
