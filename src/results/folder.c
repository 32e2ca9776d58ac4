#include "results/folder.h"

#include "os/file.h"
#include "os/hash.h"
#include "os/listing.h"
#include "os/path.h"
#include "results/format.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define PICTURES "pictures"
/* Tells that the pictures of an interrupted run are ours, though no results list them. */
#define UNFINISHED ".unfinished-report"

enum { MAX_RESULTS_BYTES = 1 << 30 };

static const struct {
    const char *name;
    rg_file_kind kind;
} reports[] = {
    {RG_PAGE_FILE, {"a page of rastergate's", {"*href=\"data:,\">*<title>rastergate</title>*"}, NULL}},
    {RG_STYLE_FILE, {"a style sheet of rastergate's", {"/* rastergate's report*"}, NULL}},
    {RG_JUNIT_FILE, {"a report of rastergate's", {"*<testsuites name=\"rastergate\" *"}, NULL}},
    {RG_SUMMARY_FILE, {"a summary of rastergate's", {"## rastergate *| Known failures |*"}, NULL}},
    {RG_RESULTS_FILE, {"results of rastergate's", {"*\"format\":*\"rastergate-results\"*"}, NULL}},
};
enum { REPORT_COUNT = sizeof reports / sizeof *reports };

bool rg_results_load(const char *folder, rg_results *results, rg_error *error)
{
    *results = (rg_results){0};
    char *path = rg_need(rg_path_join(folder, RG_RESULTS_FILE));
    rg_bytes file;
    bool ok = rg_read_file(path, MAX_RESULTS_BYTES, &file, error) &&
              rg_results_parse(path, file.data, file.size, results, error);
    free(file.data);
    free(path);
    return ok;
}

/* Windows cannot hold these, so CI systems refuse to store a report that has one in a name. */
static bool needs_escape(const unsigned char *at)
{
    return *at < ' ' || strchr("\":<>|*?\\", *at) || (*at == '%' && isxdigit(at[1]) && isxdigit(at[2]));
}

static void put_part(const char *part, size_t length, FILE *stream)
{
    enum { ESCAPE = 3, LONGEST = NAME_MAX - sizeof ".golden.png.js" + 1 };
    const unsigned char *start = (const unsigned char *)part;
    size_t escaped_length = 0;
    for (const unsigned char *at = start; at < start + length; at++)
        escaped_length += needs_escape(at) ? ESCAPE : 1;
    if (escaped_length > LONGEST) {
        fputs(rg_hash_bytes(part, length).hex, stream);
        return;
    }
    for (const unsigned char *at = start; at < start + length; at++)
        fprintf(stream, needs_escape(at) ? "%%%02X" : "%c", *at);
}

char *rg_picture_name(const char *case_name, rg_picture_role role)
{
    char *name = NULL;
    size_t size;
    FILE *stream = rg_need(open_memstream(&name, &size));
    fputs(PICTURES, stream);
    do {
        size_t length = strcspn(case_name, "/");
        fputc('/', stream);
        put_part(case_name, length, stream);
        case_name += length;
    } while (*case_name++);
    fprintf(stream, ".%s.png", rg_role_names[role]);
    return rg_need(fclose(stream) == 0 ? name : NULL);
}

/* Stored reports may have the case's name unescaped. */
static bool has_proper_name(const rg_result *result, rg_picture_role role)
{
    const char *listed = result->pictures[role];
    char *escaped = rg_picture_name(result->name, role);
    char *plain = rg_need_text(PICTURES "/%s.%s.png", result->name, rg_role_names[role]);
    bool proper = listed && (strcmp(listed, escaped) == 0 || strcmp(listed, plain) == 0);
    free(escaped);
    free(plain);
    return proper;
}

/* `listed` is NULL if the result does not list the file, whose proper name is `name`. Takes over `name`. */
static char *find_listed(const char *folder, const char *listed, char *name, rg_error *error)
{
    char *root = listed ? realpath(folder, NULL) : NULL;
    char *path = root ? rg_need(rg_path_join(root, listed)) : NULL;
    char *real = path ? realpath(path, NULL) : NULL;
    if (!real || strcmp(real, path) != 0) {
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

char *rg_results_picture(const char *folder, const rg_result *result, rg_picture_role role, rg_error *error)
{
    return find_listed(folder, has_proper_name(result, role) ? result->pictures[role] : NULL,
                       rg_picture_name(result->name, role), error);
}

char *rg_original_name(const char *case_name)
{
    char *picture = rg_picture_name(case_name, RG_ROLE_ACTUAL);
    char *name = rg_need_text("%.*s.file", (int)(strlen(picture) - strlen(".png")), picture);
    free(picture);
    return name;
}

char *rg_results_original(const char *folder, const rg_result *result, rg_error *error)
{
    char *name = rg_original_name(result->name);
    return find_listed(folder, result->has_original ? name : NULL, name, error);
}

static bool holds_report(const char *folder)
{
    char *path = rg_need(rg_path_join(folder, UNFINISHED));
    bool ours = rg_is_file(path);
    free(path);
    for (size_t i = 0; !ours && i < REPORT_COUNT; i++) {
        path = rg_need(rg_path_join(folder, reports[i].name));
        ours = rg_find_occupant(path, &reports[i].kind) == RG_OCCUPANT_OURS;
        free(path);
    }
    return ours;
}

static bool may_replace_reports(const char *folder, rg_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < REPORT_COUNT; i++) {
        char *path = rg_need(rg_path_join(folder, reports[i].name));
        ok = rg_may_replace(path, &reports[i].kind, error);
        free(path);
    }
    return ok;
}

static bool is_named_like_ours(const char *name)
{
    const char *dot = strrchr(name, '.');
    for (rg_picture_role role = 0; dot && role < RG_ROLE_COUNT; role++)
        if (strcmp(dot + 1, rg_role_names[role]) == 0)
            return true;
    return false;
}

static bool may_replace_pictures(const char *folder, const char *pictures, rg_error *error)
{
    if (!rg_is_folder(pictures) || holds_report(folder))
        return true;
    rg_listing found;
    bool ok = rg_list_files(pictures, ".png", RG_LIST_PRIVATE, &found, error);
    for (size_t i = 0; ok && i < found.count; i++)
        if (is_named_like_ours(found.items[i].name))
            ok = rg_fail(error, RG_ERROR_INPUT,
                         "will not write to %s: it holds no report, yet %s is named like a picture of one; "
                         "remove that, or give another --out",
                         folder, found.items[i].path);
    rg_listing_free(&found);
    return ok;
}

static bool spares_inputs(const char *pictures, const char *const *inputs, size_t count, rg_error *error)
{
    for (size_t i = 0; i < count; i++)
        if (rg_lies_in(inputs[i], pictures))
            return rg_fail(error, RG_ERROR_INPUT,
                           "the report would replace what %s holds; give another --out", inputs[i]);
    return true;
}

static void remove_pictures(const char *folder, const rg_result *result)
{
    rg_error ignored;
    char *original = result->has_original ? rg_results_original(folder, result, &ignored) : NULL;
    if (original) {
        unlink(original);
        rg_remove_empty_folders(original, folder);
    }
    free(original);
    for (rg_picture_role role = 0; role < RG_ROLE_COUNT; role++) {
        char *path = result->pictures[role] ? rg_results_picture(folder, result, role, &ignored) : NULL;
        if (path) {
            char *script = rg_need_text("%s.js", path); /* the page reads pixel values from this */
            unlink(script);
            free(script);
            unlink(path);
            rg_remove_empty_folders(path, folder);
        }
        free(path);
    }
}

/* The last run's results are the list of what it wrote; nothing else is touched. */
static void remove_last_run(const char *folder, int descriptor)
{
    rg_error ignored;
    rg_results last;
    bool listed = rg_results_load(folder, &last, &ignored);
    for (size_t i = 0; i < REPORT_COUNT; i++)
        unlinkat(descriptor, reports[i].name, 0);
    for (size_t i = 0; listed && i < last.cases.count; i++)
        remove_pictures(folder, &last.cases.items[i]);
    rg_results_free(&last);
}

/* The descriptor stays open, since it holds the lock. */
static int lock(const char *folder)
{
    int descriptor = access(folder, W_OK) == 0 ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        fprintf(stderr, "rastergate: waiting for another run that writes to %s; give each its own --out\n",
                folder);
        flock(descriptor, LOCK_EX);
    }
    return descriptor;
}

bool rg_report_folder_open(const char *folder, const char *const *inputs, size_t input_count, rg_error *error)
{
    if (!rg_make_folders(folder, error))
        return false;
    int descriptor = lock(folder);
    if (descriptor < 0)
        return rg_fail(error, RG_ERROR_SYSTEM, "cannot write to %s: %s", folder, strerror(errno));
    char *pictures = rg_need(rg_path_join(folder, PICTURES)),
         *mark = rg_need(rg_path_join(folder, UNFINISHED));
    bool ok = spares_inputs(pictures, inputs, input_count, error) && may_replace_reports(folder, error) &&
              may_replace_pictures(folder, pictures, error) && rg_write_file(mark, NULL, 0, error);
    if (ok)
        remove_last_run(folder, descriptor);
    free(pictures);
    free(mark);
    return ok;
}

void rg_report_folder_finish(const char *folder)
{
    char *mark = rg_need(rg_path_join(folder, UNFINISHED));
    unlink(mark);
    free(mark);
}
