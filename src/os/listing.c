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
    const char *root, *extension, *hidden;
    rg_listing *listing;
} search;

static bool fail_to_read(const char *path, rg_error *error)
{
    return rg_fail(error, RG_ERROR_SYSTEM, "cannot read %s: %s", path, strerror(errno));
}

static bool walk(const search *wanted, const char *below, rg_error *error);

/* A link that leads nowhere is listed, so that its case fails. Links in a circle end with ELOOP. */
static bool visit(const search *wanted, const char *relative, rg_error *error)
{
    char *path = rg_need(rg_path_join(wanted->root, relative));
    struct stat status = {0};
    bool ok = stat(path, &status) == 0 || errno == ENOENT || fail_to_read(path, error);
    if (S_ISDIR(status.st_mode)) {
        ok = walk(wanted, relative, error);
    } else if (ok && rg_path_has_extension(relative, wanted->extension)) {
        char *name = rg_need(strndup(relative, strlen(relative) - strlen(wanted->extension)));
        rg_need_push(wanted->listing, (rg_listed_file){name, path});
        return true;
    }
    free(path);
    return ok;
}

static bool walk(const search *wanted, const char *below, rg_error *error)
{
    char *folder = rg_need(*below ? rg_path_join(wanted->root, below) : strdup(wanted->root));
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, NULL);
    /* Another program may remove a folder while we walk. */
    bool ok = count >= 0 || (*below && errno == ENOENT) || fail_to_read(folder, error);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (ok && name[0] != '.' && !strchr(wanted->hidden, name[0])) {
            char *relative = rg_need(rg_path_join(below, name));
            ok = visit(wanted, relative, error);
            free(relative);
        }
        free(entries[i]);
    }
    free(entries);
    free(folder);
    return ok;
}

bool rg_list_files(const char *folder, const char *extension, const char *hidden, rg_listing *listing,
                   rg_error *error)
{
    *listing = (rg_listing){0};
    bool ok = walk(&(search){folder, extension, hidden, listing}, "", error);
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

const rg_listed_file *rg_listing_find(const rg_listing *listing, const char *name, size_t length)
{
    if (listing->count == 0)
        return NULL;
    rg_listed_file key = {.name = rg_need(strndup(name, length))};
    const rg_listed_file *found = bsearch(&key, listing->items, listing->count, sizeof key, by_name);
    free(key.name);
    return found;
}
