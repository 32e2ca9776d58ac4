/* Helpers for every test suite. A helper that cannot do its job fails the test. Criterion runs each
   test in a process of its own; what these return lives until that process ends, so free nothing. */
#ifndef RG_TESTS_SUPPORT_H
#define RG_TESTS_SUPPORT_H

#include <criterion/criterion.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* The test's own empty folder, as an absolute path; it is removed afterwards. */
const char *scratch_folder(void);
const char *scratch_path(const char *name);

/* `name` counts from the scratch folder, unless it is absolute. Writing makes folders and returns the path.
 */
const char *scratch_write(const char *name, const char *text);
const char *scratch_write_bytes(const char *name, const void *data, size_t size);
const char *scratch_read(const char *name, size_t *size_or_null);
bool scratch_exists(const char *name);

/* The absolute path of a file in the repository. */
const char *repository_path(const char *name);

const char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));

typedef struct {
    int status; /* 128 + the signal, if one ended it */
    const char *out, *err;
} command_result;

/* Runs a program in the scratch folder. Use setenv() beforehand to give it variables. */
command_result run_arguments(const char *const *arguments);
const char *rastergate_path(void);
#define run_program(...) run_arguments((const char *const[]){__VA_ARGS__, NULL})
#define run_rastergate(...) run_program(rastergate_path(), __VA_ARGS__)

void assert_contains_at(const char *file, int line, const char *text, const char *part, bool wanted);
void assert_status_at(const char *file, int line, command_result result, int status);
#define assert_contains(text, part) assert_contains_at(__FILE__, __LINE__, text, part, true)
#define assert_lacks(text, part) assert_contains_at(__FILE__, __LINE__, text, part, false)
#define assert_status(result, status) assert_status_at(__FILE__, __LINE__, result, status)

#endif
