#include "scene/sandbox/path_rule.h"

#include "os/file.h"
#include "os/path.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_allowed(const rg_path_rule *rule, const char *real_path)
{
    return rg_path_is_inside(real_path, rule->roots[0]) ||
           (rule->roots[1] && rg_path_is_inside(real_path, rule->roots[1]));
}

static bool fail_outside(const char *name, rg_error *error)
{
    return rg_fail(error, RG_ERROR_INPUT, "'%s' lies outside the scene's folder and the cases folder", name);
}

static int compare_paths(const void *first, const void *second)
{
    return strcmp(first, second);
}

static bool note_input(rg_path_rule *rule, const char *real_path, rg_error *error)
{
    if (tfind(real_path, &rule->known_inputs, compare_paths))
        return true;
    char *copy = strdup(real_path);
    if (!copy || !rg_array_push(&rule->result->inputs, copy)) {
        free(copy);
        return rg_fail_memory(error);
    }
    return tsearch(copy, &rule->known_inputs, compare_paths) || rg_fail_memory(error);
}

bool rg_path_rule_init(rg_path_rule *rule, const rg_scene_request *request, rg_scene *result, rg_error *error)
{
    const char *scene = request->path, *cases_folder = request->cases_folder;
    *rule = (rg_path_rule){.scene = scene, .result = result};
    char *folder = rg_path_folder(scene), real[PATH_MAX];
    if (!folder)
        return rg_fail_memory(error);
    rule->roots[0] = realpath(folder, NULL);
    free(folder);
    if (!rule->roots[0] || !realpath(scene, real))
        return rg_fail(error, RG_ERROR_SYSTEM, "%s: cannot open the scene: %s", scene, strerror(errno));
    rule->roots[1] = cases_folder ? realpath(cases_folder, NULL) : NULL;
    if (cases_folder && !rule->roots[1] && errno == ENOMEM)
        return rg_fail_memory(error);

    /* A link that the user names is theirs to follow; one that lies in the suite is not. */
    if (rule->roots[1] && rg_path_is_inside(rule->roots[0], rule->roots[1]) && !is_allowed(rule, real))
        return rg_fail(error, RG_ERROR_INPUT, "%s: the scene is a link to a file outside the cases folder",
                       scene);
    return note_input(rule, real, error);
}

static void leave_to_result(void *path)
{
    (void)path;
}

void rg_path_rule_free(rg_path_rule *rule)
{
    tdestroy(rule->known_inputs, leave_to_result);
    free(rule->roots[0]);
    free(rule->roots[1]);
    *rule = (rg_path_rule){0};
}

/* Gives `part`, the last name in `path`, the letter case it has on disk. Returns how many files it could be.
 */
static int match_case(const rg_path_rule *rule, char *path, char *part, bool *allowed)
{
    char first = *part, folder[PATH_MAX];
    *part = '\0';
    *allowed = realpath(part == path ? "." : path, folder) && is_allowed(rule, folder);
    *part = first;
    DIR *entries = *allowed ? opendir(folder) : NULL;
    if (!entries)
        return 0;
    int matches = 0;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        if (strcasecmp(entry->d_name, part) == 0) {
            memcpy(part, entry->d_name, strlen(part));
            matches++;
        }
    }
    closedir(entries);
    return matches;
}

/* Walks a path that does not exist as it is written, mending the letter case of each name. */
static bool mend_case(const rg_path_rule *rule, char *path, const char *name, rg_error *error)
{
    for (char *part = path + strspn(path, "/"); *part; part += strspn(part, "/")) {
        char *end = part + strcspn(part, "/"), separator = *end;
        *end = '\0';
        bool allowed = true;
        int matches = access(path, F_OK) == 0 ? 1 : match_case(rule, path, part, &allowed);
        *end = separator;
        if (!allowed)
            return fail_outside(name, error);
        if (matches == 0)
            return rg_fail(error, RG_ERROR_SYSTEM, "cannot find '%s': there is no file %s", name, path);
        if (matches > 1)
            return rg_fail(error, RG_ERROR_INPUT,
                           "'%s' could be several files that differ only in letter case", name);
        part = end;
    }
    return true;
}

static bool admit(rg_path_rule *rule, const char *path, const char *name, rg_error *error)
{
    char real[PATH_MAX];
    if (!realpath(path, real))
        return rg_fail(error, RG_ERROR_SYSTEM, "cannot open '%s': %s", name, strerror(errno));
    if (!is_allowed(rule, real))
        return fail_outside(name, error);
    if (!rg_is_file(real))
        return rg_fail(error, RG_ERROR_SYSTEM, "'%s' is not a regular file", name);
    return note_input(rule, real, error);
}

bool rg_path_rule_resolve(void *rule, const char *from, const char *name, char **path, rg_error *error)
{
    char *folder = rg_path_folder(from ? from : ((rg_path_rule *)rule)->scene);
    *path = folder ? rg_path_join(folder, name) : NULL;
    free(folder);
    if (!*path)
        return rg_fail_memory(error);
    if ((access(*path, F_OK) == 0 || mend_case(rule, *path, name, error)) && admit(rule, *path, name, error))
        return true;
    free(*path);
    *path = NULL;
    return false;
}

bool rg_path_rule_read(void *rule, const char *path, uint8_t **bytes, size_t *size, rg_error *error)
{
    char *found;
    rg_bytes contents = {0};
    bool read = rg_path_rule_resolve(rule, ".", path, &found, error) &&
                rg_read_file(found, RG_SCENE_FILE_BYTES, &contents, error);
    free(found);
    *bytes = (uint8_t *)contents.data;
    *size = contents.size;
    return read;
}
