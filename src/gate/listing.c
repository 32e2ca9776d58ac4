#include "gate/listing.h"

#include "gate/need.h"
#include "os/path.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int by_name(const void *first, const void *second)
{
    return strcmp(((const rg_listed_file *)first)->name, ((const rg_listed_file *)second)->name);
}

static void add_file(rg_listing *listing, const char *folder, const char *relative, const char *extension)
{
    listing->files = rg_need_room(listing->files, listing->count, sizeof *listing->files);
    listing->files[listing->count++] = (rg_listed_file){
        .name = rg_need(strndup(relative, strlen(relative) - strlen(extension))),
        .path = rg_need(rg_path_join(folder, relative)),
    };
}

static bool fail_to_read(const char *path, int cause, rg_error *error)
{
    return rg_fail(error, RG_ERROR_SYSTEM, "cannot read the folder %s: %s", path, strerror(cause));
}

static bool walk(FTS *tree, const char *folder, const char *extension, const char *hidden,
                 rg_listing *listing, rg_error *error)
{
    for (FTSENT *entry; (entry = fts_read(tree));) {
        int kind = entry->fts_info;
        if (entry->fts_level > 0 && strchr(hidden, entry->fts_name[0])) {
            fts_set(tree, entry, FTS_SKIP);
        } else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS) {
            return fail_to_read(entry->fts_path, entry->fts_errno, error);
        } else if (kind != FTS_D && kind != FTS_DP && kind != FTS_DC) {
            if (entry->fts_level == 0)
                return fail_to_read(folder, ENOTDIR, error);
            const char *relative = entry->fts_path + strlen(folder);
            if (rg_path_has_extension(entry->fts_name, extension))
                add_file(listing, folder, relative + strspn(relative, "/"), extension);
        }
    }
    return errno == 0 || fail_to_read(folder, errno, error);
}

bool rg_list_files(const char *folder, const char *extension, const char *hidden, rg_listing *listing,
                   rg_error *error)
{
    *listing = (rg_listing){0};
    FTS *tree = fts_open((char *[]){(char *)folder, NULL}, FTS_LOGICAL, NULL);
    if (!tree)
        return fail_to_read(folder, errno, error);
    bool ok = walk(tree, folder, extension, hidden, listing, error);
    fts_close(tree);
    if (listing->count > 0)
        qsort(listing->files, listing->count, sizeof *listing->files, by_name);
    for (size_t i = 1; ok && i < listing->count; i++)
        if (by_name(&listing->files[i - 1], &listing->files[i]) == 0)
            ok = rg_fail(error, RG_ERROR_INPUT, "%s and %s have the same name; remove one",
                         listing->files[i - 1].path, listing->files[i].path);
    return ok;
}

void rg_listing_free(rg_listing *listing)
{
    for (size_t i = 0; i < listing->count; i++) {
        free(listing->files[i].name);
        free(listing->files[i].path);
    }
    free(listing->files);
    *listing = (rg_listing){0};
}

const rg_listed_file *rg_listing_find(const rg_listing *listing, const char *name, size_t length)
{
    if (listing->count == 0)
        return NULL;
    rg_listed_file key = {.name = rg_need(strndup(name, length))};
    const rg_listed_file *found = bsearch(&key, listing->files, listing->count, sizeof key, by_name);
    free(key.name);
    return found;
}

bool rg_is_same_file(const char *first, const char *second)
{
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool rg_remove_listed(const char *path, const char *root, rg_error *error)
{
    char *parent = rg_need(rg_path_folder(path));
    char *folder = realpath(parent, NULL), *top = realpath(root, NULL);
    bool ok = true;
    if (!folder || !top || !rg_path_is_inside(folder, top))
        ok = rg_fail(error, RG_ERROR_INPUT, "will not remove %s: it lies outside %s", path, root);
    else if (unlink(path) != 0)
        ok = rg_fail(error, RG_ERROR_SYSTEM, "cannot remove %s: %s", path, strerror(errno));
    else
        while (strlen(folder) > strlen(top) && rmdir(folder) == 0)
            *strrchr(folder, '/') = '\0';
    free(parent);
    free(folder);
    free(top);
    return ok;
}
