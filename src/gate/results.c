#include "gate/results.h"

#include "gate/listing.h"
#include "os/file.h"
#include "os/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define FORMAT "rastergate-results"
#define PICTURES "pictures"
enum { VERSION = 1, MAX_RESULTS_BYTES = 1 << 30 };

const char *const rg_picture_roles[RG_PICTURE_ROLE_COUNT] = {"golden", "actual", "diff"};
static const char *const verdicts[] = {"passed", "failed", "known_failure", "unsupported"};
enum { VERDICT_COUNT = sizeof verdicts / sizeof *verdicts };

json_t *rg_results_create(const char *command)
{
    return json_pack("{ss si ss ss sb s[] s[] s{} sf s[] sn sn s[] sn s[]}", "format", FORMAT, "version",
                     VERSION, "rastergate", RG_VERSION, "command", command, "ok", false, "problems",
                     "warnings", "totals", "seconds", 0.0, "pipelines", "renderer", "shard", "orphans",
                     "accept", "cases");
}

bool rg_results_keep(json_t *texts, json_t *result)
{
    bool failed = rg_result_failed(result);
    json_array_append_new(texts, rg_json_take_text(rg_need(json_dumps(result, JSON_COMPACT))));
    json_decref(result);
    return !failed;
}

static int by_name(const void *first, const void *second)
{
    return strverscmp(rg_text_field(*(json_t *const *)first, "name"),
                      rg_text_field(*(json_t *const *)second, "name"));
}

json_t *rg_results_gather(const json_t *texts)
{
    size_t count = json_array_size(texts);
    json_t **sorted = rg_need(calloc(count + 1, sizeof(json_t *)));
    for (size_t i = 0; i < count; i++)
        sorted[i] = rg_need(json_loads(json_string_value(json_array_get(texts, i)), 0, NULL));
    qsort(sorted, count, sizeof(json_t *), by_name);
    json_t *cases = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(cases, sorted[i]);
    free(sorted);
    return cases;
}

static json_int_t count_verdict(const json_t *cases, const char *verdict)
{
    json_int_t count = 0;
    for (size_t i = 0; i < json_array_size(cases); i++)
        count += rg_field_is(json_array_get(cases, i), "verdict", verdict);
    return count;
}

bool rg_results_conclude(json_t *results)
{
    const json_t *cases = json_object_get(results, "cases");
    json_int_t count = (json_int_t)json_array_size(cases);
    json_t *totals = json_pack("{sI}", "cases", count);
    for (size_t i = 0; i < VERDICT_COUNT; i++)
        json_object_set_new(totals, verdicts[i], json_integer(count_verdict(cases, verdicts[i])));
    /* A shard may have nothing to compare; merging judges the whole. */
    if (rg_integer_field(totals, "unsupported") == count && json_is_null(json_object_get(results, "shard")))
        rg_results_add_problem(results, "no case was compared%s", count ? ": all are unsupported" : "");
    bool ok =
        rg_integer_field(totals, "failed") == 0 && json_array_size(json_object_get(results, "problems")) == 0;
    json_object_update_new(results, json_pack("{so sb}", "totals", totals, "ok", ok));
    return ok;
}

/* A case's name becomes a path, so it must stay below whatever folder it is joined to. */
static bool is_case_name(const char *name)
{
    return name && *name && !strchr("./", *name) && !strstr(name, "/.");
}

static bool is_sound_case(const json_t *result)
{
    bool has_verdict = false;
    for (size_t i = 0; i < VERDICT_COUNT; i++)
        has_verdict |= rg_field_is(result, "verdict", verdicts[i]);
    return has_verdict && is_case_name(rg_text_field(result, "name")) &&
           json_is_object(json_object_get(result, "pictures")) &&
           (rg_result_passed(result) || rg_text_field(result, "message"));
}

static bool check_shape(const json_t *results, const char *path, rg_error *error)
{
    const json_t *cases = json_object_get(results, "cases");
    if (!rg_field_is(results, "format", FORMAT) || !rg_text_field(results, "command") ||
        !json_is_array(cases))
        return rg_fail(error, RG_ERROR_INPUT, "%s does not hold rastergate's results", path);
    if (rg_integer_field(results, "version") != VERSION)
        return rg_fail(error, RG_ERROR_INPUT,
                       "%s has results of version %lld; this rastergate reads version %d", path,
                       rg_integer_field(results, "version"), VERSION);
    for (size_t i = 0; i < json_array_size(cases); i++)
        if (!is_sound_case(json_array_get(cases, i)))
            return rg_fail(error, RG_ERROR_INPUT,
                           "%s: case %zu has no sound name, verdict, message or pictures", path, i + 1);
    return true;
}

json_t *rg_results_load(const char *folder, rg_error *error)
{
    char *path = rg_need(rg_path_join(folder, "results.json"));
    json_t *results = NULL;
    rg_bytes file;
    if (rg_read_file(path, MAX_RESULTS_BYTES, &file, error)) {
        json_error_t fault;
        size_t mark = rg_bom_length(file.data, file.size);
        results = json_loadb(file.data + mark, file.size - mark, 0, &fault);
        if (!results)
            rg_fail(error, RG_ERROR_INPUT, "%s:%d: %s", path, fault.line, fault.text);
        free(file.data);
    }
    if (results && !check_shape(results, path, error)) {
        json_decref(results);
        results = NULL;
    }
    free(path);
    return results;
}

char *rg_picture_name(const char *name, const char *role)
{
    return rg_need_text(PICTURES "/%s.%s.png", name, role);
}

char *rg_results_picture(const char *folder, const json_t *result, const char *role, rg_error *error)
{
    char *name = rg_picture_name(rg_text_field(result, "name"), role);
    char *root = realpath(folder, NULL);
    char *path = root ? rg_need(rg_path_join(root, name)) : NULL;
    char *real = path ? realpath(path, NULL) : NULL;
    if (!rg_field_is(json_object_get(result, "pictures"), role, name) || !real || strcmp(real, path) != 0) {
        rg_fail(error, RG_ERROR_INPUT, "the report in %s does not list %s, lacks it, or has a link there",
                folder, name);
        free(real);
        real = NULL;
    }
    free(name);
    free(root);
    free(path);
    return real;
}

static void remove_pictures(const char *folder, const json_t *result)
{
    for (size_t i = 0; i < RG_PICTURE_ROLE_COUNT; i++) {
        rg_error ignored;
        if (!rg_text_field(json_object_get(result, "pictures"), rg_picture_roles[i]))
            continue;
        char *path = rg_results_picture(folder, result, rg_picture_roles[i], &ignored);
        if (path) {
            char *script = rg_need_text("%s.js", path); /* the page reads pixel values from this */
            unlink(script);
            free(script);
            rg_remove_listed(path, folder, &ignored);
        }
        free(path);
    }
}

/* The last run's results are the list of what it wrote; nothing else is touched. */
static void remove_last_run(const char *folder, int descriptor)
{
    static const char *const reports[] = {"index.html", "junit.xml", "summary.md", "results.json"};
    rg_error ignored;
    json_t *last = rg_results_load(folder, &ignored);
    const json_t *cases = json_object_get(last, "cases");
    for (size_t i = 0; i < json_array_size(cases); i++)
        remove_pictures(folder, json_array_get(cases, i));
    for (size_t i = 0; last && i < sizeof reports / sizeof *reports; i++)
        unlinkat(descriptor, reports[i], 0);
    json_decref(last);
}

bool rg_results_claim_folder(const char *folder, rg_error *error)
{
    if (!rg_make_folders(folder, error))
        return false;
    int descriptor = access(folder, W_OK) == 0 ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return rg_fail(error, RG_ERROR_SYSTEM, "cannot write to %s: %s", folder, strerror(errno));
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        fprintf(stderr, "rastergate: waiting for another run that writes to %s; give each its own --out\n",
                folder);
        flock(descriptor, LOCK_EX);
    }
    remove_last_run(folder, descriptor);
    return true;
}
