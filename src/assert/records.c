#include "assert/records.h"

#include "os/file.h"
#include "os/hash.h"
#include "os/path.h"
#include "results/folder.h"
#include "results/format.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { RUN_DIGITS = 20 };

static const char *variable_or(const char *name, const char *otherwise)
{
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

const char *rg_asserted_golden_folder(void)
{
    return variable_or(RG_GOLDEN_VARIABLE, RG_DEFAULT_ASSERTED_GOLDEN);
}

const char *rg_records_folder(void)
{
    return variable_or(RG_RECORDS_VARIABLE, RG_DEFAULT_RECORDS);
}

void rg_start_run(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    char text[48];
    snprintf(text, sizeof text, "%lld%09ld", (long long)now.tv_sec, now.tv_nsec);
    setenv(RG_RUN_VARIABLE, text, 1);
}

static int is_digest(const struct dirent *entry)
{
    size_t length = strspn(entry->d_name, "0123456789abcdef");
    return length == sizeof(rg_hash) - 1 && !entry->d_name[length];
}

static int is_record(const struct dirent *entry)
{
    return strspn(entry->d_name, "0123456789") == RUN_DIGITS && entry->d_name[RUN_DIGITS] == '-';
}

static rg_texts paths_in(const char *folder, int (*is_wanted)(const struct dirent *))
{
    struct dirent **entries = NULL;
    rg_texts paths = {0};
    int count = scandir(folder, &entries, is_wanted, alphasort);
    for (int i = 0; i < count; i++) {
        rg_need_push(&paths, rg_need(rg_path_join(folder, entries[i]->d_name)));
        free(entries[i]);
    }
    free(entries);
    return paths;
}

/* `run` is NULL for all of them. */
static void remove_runs_before(const char *folder_of_name, const char *run)
{
    rg_texts records = paths_in(folder_of_name, is_record);
    for (size_t i = 0; i < records.count; i++)
        if (!run || strncmp(rg_path_name(records.items[i]), run, RUN_DIGITS) < 0)
            rg_remove_tree(records.items[i]);
    rg_texts_free(&records);
}

char *rg_record_begin(const char *name, const char *outcome)
{
    char run[RUN_DIGITS + 1];
    snprintf(run, sizeof run, "%0*llu", RUN_DIGITS, strtoull(variable_or(RG_RUN_VARIABLE, "0"), NULL, 10));
    char *parent = rg_need(rg_path_join(rg_records_folder(), rg_hash_bytes(name, strlen(name)).hex));
    remove_runs_before(parent, run);
    char *folder = rg_need_text("%s/%s-%s", parent, run, outcome);
    free(parent);
    return folder;
}

bool rg_record_finish(const char *folder, const char *golden_folder, const rg_result *result, rg_error *error)
{
    char *here = get_current_dir_name();
    const rg_results results = {.command = RG_MADE_BY_COLLECT,
                                .golden_folder = rg_need(rg_path_join(here ? here : "", golden_folder)),
                                .cases = {(rg_result *)result, 1, 1}};
    json_t *json = rg_results_to_json(&results);
    char *text = rg_need(json_dumps(json, JSON_COMPACT)),
         *path = rg_need(rg_path_join(folder, RG_RESULTS_FILE));
    bool ok = rg_make_folders(folder, error) && rg_write_file(path, text, strlen(text), error);
    free(path);
    free(text);
    json_decref(json);
    free(results.golden_folder);
    free(here);
    return ok;
}

rg_texts rg_find_records(const char *records)
{
    rg_texts names = paths_in(records, is_digest), found = {0};
    for (size_t i = 0; i < names.count; i++) {
        rg_texts some = paths_in(names.items[i], is_record);
        for (size_t k = 0; k < some.count; k++)
            rg_texts_add(&found, some.items[k]);
        rg_texts_free(&some);
    }
    rg_texts_free(&names);
    return found;
}

void rg_remove_records(const char *records)
{
    rg_texts names = paths_in(records, is_digest);
    for (size_t i = 0; i < names.count; i++) {
        remove_runs_before(names.items[i], NULL);
        rmdir(names.items[i]);
    }
    rg_texts_free(&names);
}
