#include "gate/expectations.h"

#include "os/file.h"
#include "os/json.h"
#include "os/path.h"
#include "scene/shader_test_scene.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_EXPECTATIONS_BYTES = 16 << 20 };

static const char blanks[] = " \t";

static char *trim(char *text)
{
    text += strspn(text, blanks);
    for (size_t length = strlen(text); length > 0 && strchr(blanks, text[length - 1]);)
        text[--length] = '\0';
    return text;
}

static bool take_keyword(char **text, const char *keyword)
{
    size_t length = strcspn(*text, blanks);
    if (length != strlen(keyword) || strncasecmp(*text, keyword, length) != 0)
        return false;
    *text = trim(*text + length);
    return true;
}

/* A number, and then one of the characters of `followers`. */
static bool take_number(char **text, uint32_t most, const char *followers, uint32_t *value)
{
    char *end;
    unsigned long long number = strtoull(*text, &end, 10);
    if (!isdigit((unsigned char)**text) || number > most || !*end || !strchr(followers, *end))
        return false;
    *value = (uint32_t)number;
    *text = trim(end + 1);
    return true;
}

/* A colon inside a name has no blank after it. */
static char *find_separator(char *text)
{
    char *colon = strchr(text, ':');
    while (colon && !strchr(blanks, colon[1]))
        colon = strchr(colon + 1, ':');
    return colon;
}

static bool take_tolerance(char **text, rg_tolerance *tolerance)
{
    const char *end =
        take_number(text, 255, ",", &tolerance->channel) ? rg_parse_pixel_allowance(*text, tolerance) : NULL;
    if (!end || !*end || !strchr(blanks, *end))
        return false;
    *text += end - *text;
    return true;
}

static bool take_region(char **text, rg_rect *region)
{
    uint32_t numbers[4];
    for (int i = 0; i < 4; i++)
        if (!take_number(text, INT32_MAX, i < 3 ? "," : blanks, &numbers[i]))
            return false;
    *region = (rg_rect){(int32_t)numbers[0], (int32_t)numbers[1], (int32_t)numbers[2], (int32_t)numbers[3]};
    return region->width > 0 && region->height > 0;
}

/* Returns what is wrong with the line, or NULL. */
static const char *parse_line(char *text, rg_expectation *item)
{
    if (take_keyword(&text, "tolerate")) {
        item->kind = RG_EXPECT_TOLERANCE;
        if (!take_tolerance(&text, &item->tolerance))
            return "expected 'tolerate CHANNEL,PIXELS CASE: REASON', with CHANNEL from 0 to 255, and PIXELS "
                   "a "
                   "number or a share such as 0.1%";
    } else if (take_keyword(&text, "ignore")) {
        item->kind = RG_EXPECT_IGNORED;
        if (!take_region(&text, &item->region))
            return "expected 'ignore X,Y,W,H CASE: REASON', with W and H above 0";
    } else if (take_keyword(&text, "unsupported")) {
        item->kind = RG_EXPECT_UNSUPPORTED;
    } else if (!take_keyword(&text, "fail")) {
        return "expected 'fail CASE: REASON', 'unsupported CASE: REASON', 'tolerate CHANNEL,PIXELS CASE: "
               "REASON' or 'ignore X,Y,W,H "
               "CASE: REASON'";
    }
    char *colon = find_separator(text);
    if (!colon || !colon[1])
        return "give a reason, after the case and ': '";
    *colon = '\0';
    item->pattern = trim(text);
    item->reason = trim(colon + 1);
    item->is_glob = strpbrk(item->pattern, "*?[\\");
    return *item->pattern ? NULL : "name a case before the colon";
}

/* A line ends with LF, CR or both. */
static char *take_line(char **rest)
{
    char *line = *rest, *end = line + strcspn(line, "\r\n");
    *rest = *end ? end + 1 + rg_starts_with(end, "\r\n") : NULL;
    *end = '\0';
    return line;
}

bool rg_expectations_parse(const char *path, const char *text, size_t size, rg_expectations *list,
                           rg_error *error)
{
    *list = (rg_expectations){0};
    if (memchr(text, '\0', size))
        return rg_fail(error, RG_ERROR_INPUT, "%s: holds NUL bytes; save it as UTF-8 text", path);
    size_t mark = rg_bom_length(text, size);
    list->path = rg_need(strdup(path));
    char *raw = rg_need(strndup(text + mark, size - mark));
    list->text = rg_as_utf8(raw); /* as the names of cases are */
    free(raw);
    char *rest = list->text;
    for (uint32_t number = 1; rest; number++) {
        char *line = trim(take_line(&rest));
        if (!*line || *line == '#')
            continue;
        rg_expectation item = {.line = number};
        const char *complaint = parse_line(line, &item);
        if (complaint)
            return rg_fail(error, RG_ERROR_INPUT, "%s:%u: %s", path, number, complaint);
        rg_need_push(&list->lines, item);
        list->lists_unsupported |= item.kind == RG_EXPECT_UNSUPPORTED;
    }
    return true;
}

bool rg_expectations_load(const char *path, rg_expectations *list, rg_error *error)
{
    *list = (rg_expectations){0};
    rg_bytes file;
    if (!rg_read_file(path, MAX_EXPECTATIONS_BYTES, &file, error))
        return false;
    bool ok = rg_expectations_parse(path, file.data, file.size, list, error);
    free(file.data);
    return ok;
}

static int is_usual_name(const struct dirent *entry)
{
    return strcasecmp(entry->d_name, "expectations.txt") == 0;
}

static bool load_usual(const char *cases_folder, rg_expectations *list, rg_error *error)
{
    struct dirent **entries = NULL;
    int count = scandir(cases_folder, &entries, is_usual_name, NULL);
    bool ok = count == 0;
    if (count == 1) {
        char *path = rg_need(rg_path_join(cases_folder, entries[0]->d_name));
        ok = rg_expectations_load(path, list, error);
        free(path);
    } else if (count != 0) {
        rg_fail(error, RG_ERROR_INPUT, "cannot find expectations.txt in %s: %s", cases_folder,
                count < 0 ? strerror(errno) : "several files have that name");
    }
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    return ok;
}

bool rg_expectations_load_for_suite(const char *path, const char *cases_folder, rg_expectations *list,
                                    rg_error *error)
{
    *list = (rg_expectations){0};
    bool ok = path ? rg_expectations_load(path, list, error) : load_usual(cases_folder, list, error);
    for (size_t i = 0; ok && i < list->lines.count; i++)
        if (list->lines.items[i].kind == RG_EXPECT_TOLERANCE ||
            list->lines.items[i].kind == RG_EXPECT_IGNORED)
            ok = rg_fail(error, RG_ERROR_INPUT,
                         "%s:%u: '%s' is for --renderer and diff; give the scene a tolerance instead",
                         list->path, list->lines.items[i].line,
                         list->lines.items[i].kind == RG_EXPECT_TOLERANCE ? "tolerate" : "ignore");
    return ok;
}

void rg_expectations_free(rg_expectations *list)
{
    free(list->path);
    free(list->text);
    free(list->lines.items);
    *list = (rg_expectations){0};
}

static bool glob_matches(const char *glob, size_t glob_length, const char *name, size_t name_length)
{
    char *pattern = rg_need(strndup(glob, glob_length)), *text = rg_need(strndup(name, name_length));
    bool found = fnmatch(pattern, text, FNM_CASEFOLD | FNM_LEADING_DIR) == 0;
    free(pattern);
    free(text);
    return found;
}

static size_t length_without_frame(const char *name)
{
    const char *at = strrchr(name, '@');
    return at ? (size_t)(at - name) : strlen(name);
}

/* In the name of a shader test, @ is a letter like any other. */
static bool may_have_frames(const char *scene)
{
    return !scene || !rg_is_shader_test(scene);
}

/* The first `length` bytes of the pattern against the case, its scene, or a folder above it. */
static bool matches(const rg_expectation *item, size_t length, const char *name, const char *scene)
{
    bool is_framed = may_have_frames(scene);
    if (strncasecmp(item->pattern, name, length) == 0 && strchr(is_framed ? "@/" : "/", name[length]))
        return true;
    return item->is_glob &&
           (glob_matches(item->pattern, length, name, strlen(name)) ||
            (is_framed && glob_matches(item->pattern, length, name, length_without_frame(name))));
}

const rg_expectation *rg_expectation_for(const rg_expectations *list, rg_expectation_kind kind,
                                         const char *name, const char *scene)
{
    for (size_t i = 0; i < list->lines.count; i++)
        if (list->lines.items[i].kind == kind &&
            matches(&list->lines.items[i], strlen(list->lines.items[i].pattern), name, scene))
            return &list->lines.items[i];
    return NULL;
}

rg_tolerance rg_tolerance_for(const rg_expectations *list, const char *name, const char *scene,
                              rg_tolerance usual, const char **reason)
{
    RG_ARRAY(rg_rect) regions = {0};
    for (size_t i = 0; i < usual.ignored_count; i++)
        rg_need_push(&regions, usual.ignored[i]);
    for (size_t i = 0; i < list->lines.count; i++) {
        const rg_expectation *item = &list->lines.items[i];
        if (item->kind == RG_EXPECT_IGNORED && matches(item, strlen(item->pattern), name, scene))
            rg_need_push(&regions, item->region);
    }
    const rg_expectation *line = rg_expectation_for(list, RG_EXPECT_TOLERANCE, name, scene);
    rg_tolerance tolerance = line ? line->tolerance : usual;
    tolerance.ignored = regions.items;
    tolerance.ignored_count = regions.count;
    *reason = line ? line->reason : NULL;
    return tolerance;
}

static void fail_unlisted(const rg_expectations *list, rg_result *result)
{
    char *why = rg_need_copy(result->message);
    rg_result_fail(result, RG_CAUSE_UNEXPECTED_UNSUPPORTED, "unsupported, but %s does not list it so: %s",
                   list->path, why);
    free(why);
}

void rg_apply_expectations(const rg_expectations *list, rg_result *result)
{
    const rg_expectation *item = rg_expectation_for(list, RG_EXPECT_FAILURE, result->name, result->scene);
    const rg_expectation *lacking =
        rg_expectation_for(list, RG_EXPECT_UNSUPPORTED, result->name, result->scene);
    if (result->verdict == RG_VERDICT_UNSUPPORTED && list->lists_unsupported && !lacking) {
        fail_unlisted(list, result);
        return;
    }
    item = item ? item : lacking;
    if (!item)
        return;
    rg_set_text(&result->expectation, item->reason);
    if (result->verdict == RG_VERDICT_PASSED) {
        rg_result_fail(result, RG_CAUSE_UNEXPECTED_PASS,
                       "unexpected pass: %s:%u lists it as %s (%s); remove or narrow that line", list->path,
                       item->line, item == lacking ? "unsupported" : "failing", item->reason);
        rg_result_point_at(result, list->path, item->line);
    } else if (rg_result_failed(result) && item == lacking) {
        rg_texts_format(&result->notes, "%s:%u lists it as unsupported, which does not excuse a failure",
                        list->path, item->line);
    } else if (rg_result_failed(result) && result->breakdown) {
        rg_texts_format(&result->notes, "%s:%u lists it as failing, but that does not excuse a breakdown",
                        list->path, item->line);
    } else if (rg_result_failed(result)) {
        result->verdict = RG_VERDICT_KNOWN_FAILURE;
    }
}

static bool matches_any(const rg_expectation *item, const rg_listing *files)
{
    size_t length = length_without_frame(item->pattern);
    size_t whole = strlen(item->pattern);
    const rg_listed_file *file = rg_listing_find(files, item->pattern, length);
    if (file && (length == whole || may_have_frames(file->path)))
        return true;
    for (size_t i = 0; i < files->count; i++) {
        file = &files->items[i];
        if (matches(item, may_have_frames(file->path) ? length : whole, file->name, file->path))
            return true;
    }
    return false;
}

void rg_warn_of_idle_expectations(const rg_expectations *list, const rg_listing *files, rg_texts *warnings)
{
    for (size_t i = 0; i < list->lines.count; i++)
        if (!matches_any(&list->lines.items[i], files))
            rg_texts_format(warnings, "%s:%u: no case matches '%s'", list->path, list->lines.items[i].line,
                            list->lines.items[i].pattern);
}
