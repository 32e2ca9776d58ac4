#include "gate/suite_files.h"

#include "gate/inputs.h"
#include "image/image.h"
#include "os/file.h"
#include "os/hash.h"
#include "os/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Files go by these names wherever the folders are, since shards may run in different checkouts. */
#define IN_CASES "cases/"
#define IN_GOLDEN "golden/"

/* Takes over `name`. */
static void add_file(rg_shard *shard, char *name, const char *path, bool used)
{
    rg_bytes file;
    rg_error error;
    bool read = rg_read_file(path, RG_MAX_PNG_BYTES, &file, &error);
    rg_hash digest = read ? rg_hash_bytes(file.data, file.size) : (rg_hash){"unreadable"};
    rg_need_push(&shard->files, (rg_suite_file){name, rg_need_copy(digest.hex), used});
    free(file.data);
}

bool rg_digest_suite_files(const rg_suite *suite, const char *expectations, rg_shard *shard, rg_error *error)
{
    rg_listing all;
    bool ok = rg_list_files(suite->cases_folder, "", RG_LIST_EVERYTHING, &all, error);
    for (size_t i = 0; ok && i < all.count; i++)
        add_file(shard, rg_need_text(IN_CASES "%s", all.items[i].name), all.items[i].path, false);
    rg_listing_free(&all);
    for (size_t i = 0; ok && i < suite->goldens.count; i++) {
        const rg_listed_file *golden = &suite->goldens.items[i];
        rg_case item;
        if (rg_find_case(suite, golden->name, &item))
            add_file(shard, rg_need_text(IN_GOLDEN "%s.png", golden->name), golden->path, true);
    }
    if (expectations)
        add_file(shard, rg_need_copy("the expectations file"), expectations, true);
    return ok;
}

void rg_mark_used_files(const rg_suite *suite, rg_shard *shard)
{
    for (size_t i = 0; i < shard->files.count; i++) {
        rg_suite_file *file = &shard->files.items[i];
        if (!rg_starts_with(file->name, IN_CASES))
            continue;
        char *path = rg_need(rg_path_join(suite->cases_folder, file->name + strlen(IN_CASES)));
        file->used = rg_is_input(suite, path);
        free(path);
    }
}

/* A new file can take the place of one that a scene found in another folder or letter case. To be freed. */
static char *loose_name(const rg_suite_file *file)
{
    char *name = rg_need_copy(rg_path_name(file->name));
    for (char *letter = name; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return name;
}

void rg_gather_used_files(const rg_shard *shard, rg_text_set *used)
{
    for (size_t i = 0; i < shard->files.count; i++) {
        char *name = loose_name(&shard->files.items[i]);
        if (shard->files.items[i].used)
            rg_text_set_add(used, name);
        free(name);
    }
}

static char *version_of(const rg_suite_file *file)
{
    return rg_need_text("%s %s", file->digest, file->name);
}

static const char *find_unshared(const rg_shard *shard, const rg_shard *other, const rg_text_set *used)
{
    rg_text_set versions = {0};
    for (size_t i = 0; i < other->files.count; i++) {
        char *version = version_of(&other->files.items[i]);
        rg_text_set_add(&versions, version);
        free(version);
    }
    const char *found = NULL;
    for (size_t i = 0; !found && i < shard->files.count; i++) {
        const rg_suite_file *file = &shard->files.items[i];
        char *version = version_of(file), *name = loose_name(file);
        if (rg_text_set_has(used, name) && !rg_text_set_has(&versions, version))
            found = file->name;
        free(name);
        free(version);
    }
    rg_text_set_free(&versions);
    return found;
}

const char *rg_find_changed_file(const rg_shard *first, const rg_shard *second, const rg_text_set *used)
{
    const char *name = find_unshared(first, second, used);
    return name ? name : find_unshared(second, first, used);
}
