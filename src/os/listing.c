#include "os/listing.h"

#include "os/need.h"
#include "os/path.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static int by_name(const void *first, const void *second)
{
    return strcmp(((const rg_listed_file *)first)->name, ((const rg_listed_file *)second)->name);
}

typedef struct {
    const char *root, *extension;
    unsigned flags;
    rg_listing *listing;
    rg_error *error;
} search;

typedef struct open_folder {
    const struct open_folder *parent;
    const char *path;
} open_folder;

static bool note_unreadable(const search *wanted, const char *path)
{
    return wanted->flags & RG_LIST_READABLE ||
           rg_fail(wanted->error, RG_ERROR_SYSTEM, "cannot read %s: %s", path, strerror(errno));
}

static bool is_skipped(const search *wanted, const char *name)
{
    if (name[0] == '.')
        return !(wanted->flags & RG_LIST_DOTTED) || strcmp(name, ".") == 0 || strcmp(name, "..") == 0 ||
               strcmp(name, ".git") == 0;
    return name[0] == '_' && !(wanted->flags & RG_LIST_PRIVATE);
}

static bool walk(const search *wanted, const char *below, const open_folder *parent);

/* A link that leads nowhere is listed if it has the extension, so that its case fails. */
static bool visit(const search *wanted, const char *relative, const open_folder *parent)
{
    char *path = rg_need(rg_path_join(wanted->root, relative));
    struct stat status = {0};
    bool ok = stat(path, &status) == 0 || errno == ENOENT || note_unreadable(wanted, path);
    if (S_ISDIR(status.st_mode)) {
        ok = walk(wanted, relative, parent);
    } else if (ok && rg_path_has_extension(relative, wanted->extension)) {
        char *name = rg_need(strndup(relative, strlen(relative) - strlen(wanted->extension)));
        rg_need_push(wanted->listing, (rg_listed_file){name, path});
        return true;
    } else if (ok && wanted->flags & RG_LIST_WHOLE && status.st_mode == 0 &&
               !strchr(rg_path_name(path), '.') && lstat(path, &status) == 0) {
        ok = rg_fail(wanted->error, RG_ERROR_INPUT, "%s is a link that leads nowhere; mend or remove it",
                     path);
    }
    free(path);
    return ok;
}

static bool is_open(const char *folder, const open_folder *parent)
{
    while (parent && !rg_is_same_file(folder, parent->path))
        parent = parent->parent;
    return parent;
}

static bool walk(const search *wanted, const char *below, const open_folder *parent)
{
    char *folder = rg_need(*below ? rg_path_join(wanted->root, below) : strdup(wanted->root));
    struct dirent **entries = NULL;
    int count = -1;
    if (is_open(folder, parent))
        errno = ELOOP;
    else
        count = scandir(folder, &entries, NULL, NULL);
    bool ok = count >= 0 || note_unreadable(wanted, folder);
    for (int i = 0; i < count; i++) {
        if (ok && !is_skipped(wanted, entries[i]->d_name)) {
            char *relative = rg_need(rg_path_join(below, entries[i]->d_name));
            ok = visit(wanted, relative, &(open_folder){parent, folder});
            free(relative);
        }
        free(entries[i]);
    }
    free(entries);
    free(folder);
    return ok;
}

bool rg_list_files(const char *folder, const char *extension, unsigned flags, rg_listing *listing,
                   rg_error *error)
{
    *listing = (rg_listing){0};
    bool ok = walk(&(search){folder, extension, flags, listing, error}, "", NULL);
    if (listing->count > 0)
        qsort(listing->items, listing->count, sizeof *listing->items, by_name);
    for (size_t i = 1; ok && i < listing->count; i++)
        if (by_name(&listing->items[i - 1], &listing->items[i]) == 0)
            ok = rg_fail(error, RG_ERROR_INPUT, "%s and %s have the same name; remove one",
                         listing->items[i - 1].path, listing->items[i].path);
    return ok;
}

void rg_listing_free(rg_listing *listing)
{
    for (size_t i = 0; i < listing->count; i++) {
        free(listing->items[i].name);
        free(listing->items[i].path);
    }
    free(listing->items);
    *listing = (rg_listing){0};
}

void rg_listing_merge(rg_listing *listing, rg_listing *more)
{
    size_t sorted = listing->count;
    for (size_t i = 0; i < more->count; i++) {
        rg_listed_file *file = &more->items[i];
        if (sorted && bsearch(file, listing->items, sorted, sizeof *file, by_name))
            continue;
        rg_need_push(listing, *file);
        *file = (rg_listed_file){0};
    }
    if (listing->count > sorted)
        qsort(listing->items, listing->count, sizeof *listing->items, by_name);
    rg_listing_free(more);
}

const rg_listed_file *rg_listing_find(const rg_listing *listing, const char *name, size_t length)
{
    if (listing->count == 0)
        return NULL;
    rg_listed_file key = {.name = rg_need(strndup(name, length))};
    const rg_listed_file *found = bsearch(&key, listing->items, listing->count, sizeof key, by_name);
    free(key.name);
    return found;
}
