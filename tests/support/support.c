#include "support/support.h"

#include "os/path.h"
#include "os/process.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

enum { COMMAND_SECONDS = 300, COMMAND_OUTPUT_LIMIT = 64 << 20 };

typedef struct kept {
    struct kept *next;
    void *memory;
} kept;

static kept *volatile all_kept;
static const char *scratch;
static pid_t scratch_owner;

/* Keeps `memory` reachable, so that the leak checker reports only the product's leaks. */
static char *keep(char *memory)
{
    kept *entry = malloc(sizeof *entry);
    if (!memory || !entry)
        abort();
    *entry = (kept){.next = all_kept, .memory = memory};
    all_kept = entry;
    return memory;
}

static void remove_scratch(void)
{
    if (getpid() == scratch_owner)
        rg_remove_tree(scratch);
}

const char *scratch_folder(void)
{
    if (!scratch) {
        rg_error error;
        char *folder = rg_make_scratch_folder(&error);
        cr_assert(folder, "%s", error.message);
        scratch = keep(realpath(keep(folder), NULL));
        scratch_owner = getpid();
        atexit(remove_scratch);
    }
    return scratch;
}

const char *scratch_path(const char *name)
{
    return keep(rg_path_join(scratch_folder(), name));
}

const char *scratch_write_bytes(const char *name, const void *data, size_t size)
{
    const char *path = scratch_path(name);
    rg_error error;
    cr_assert(rg_make_parent_folders(path, &error) && rg_write_file(path, data, size, &error), "%s",
              error.message);
    return path;
}

const char *scratch_write(const char *name, const char *text)
{
    return scratch_write_bytes(name, text, strlen(text));
}

const char *scratch_read(const char *name, size_t *size_or_null)
{
    rg_bytes bytes;
    rg_error error;
    cr_assert(rg_read_file(scratch_path(name), SIZE_MAX, &bytes, &error), "%s", error.message);
    if (size_or_null)
        *size_or_null = bytes.size;
    return keep(bytes.data);
}

bool scratch_exists(const char *name)
{
    return access(scratch_path(name), F_OK) == 0;
}

const char *repository_path(const char *name)
{
    return keep(rg_path_join(keep(getcwd(NULL, 0)), name));
}

const char *formatted(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return keep(length < 0 ? NULL : text);
}

const char *rastergate_path(void)
{
    const char *path = getenv("RASTERGATE");
    return path ? path : repository_path("build/rastergate");
}

command_result run_arguments(const char *const *arguments)
{
    rg_process_desc desc = {
        .arguments = arguments,
        .folder = scratch_folder(),
        .output_limit = COMMAND_OUTPUT_LIMIT,
        .seconds = COMMAND_SECONDS,
    };
    rg_process_result result;
    rg_error error;
    cr_assert(rg_run(&desc, &result, &error), "%s", error.message);
    cr_assert_not(result.timed_out, "%s hung", arguments[0]);
    return (command_result){
        .status = result.signal ? 128 + result.signal : result.status,
        .out = keep(result.out.data),
        .err = keep(result.err.data),
    };
}

void assert_contains_at(const char *file, int line, const char *text, const char *part, bool wanted)
{
    cr_assert(text && (strstr(text, part) != NULL) == wanted, "%s:%d: expected %s\"%s\" in:\n%.4000s", file,
              line, wanted ? "" : "no ", part, text ? text : "(null)");
}

void assert_status_at(const char *file, int line, command_result result, int status)
{
    cr_assert_eq(result.status, status, "%s:%d: status %d, not %d\n%.4000s%.4000s", file, line, result.status,
                 status, result.out, result.err);
}

/* Failures that tests provoke must not turn up on the page of the job that runs the tests. */
__attribute__((constructor)) static void leave_github_actions(void)
{
    unsetenv("GITHUB_ACTIONS");
    unsetenv("GITHUB_STEP_SUMMARY");
}
