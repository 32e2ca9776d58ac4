#include "os/file.h"

#include "os/path.h"
#include "os/text.h"
#include "raster/array.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_READ_SIZE = 16384 };

static bool fail_system(rg_error *error, const char *verb, const char *path)
{
    rg_fail(error, RG_ERROR_SYSTEM, "cannot %s %s: %s", verb, path, strerror(errno));
    return false;
}

/* Without blocking, which opening a named pipe would. */
static int open_input(const char *path, bool may_be_pipe, rg_error *error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        fail_system(error, "read", path);
    else if (S_ISREG(status.st_mode) ||
             (may_be_pipe && S_ISFIFO(status.st_mode) && fcntl(descriptor, F_SETFL, 0) == 0))
        return descriptor;
    else
        rg_fail(error, RG_ERROR_INPUT, "cannot read %s: it is %s", path,
                S_ISDIR(status.st_mode) ? "a folder" : "not a regular file");
    if (descriptor >= 0)
        close(descriptor);
    return -1;
}

static bool fail_too_large(rg_error *error, const char *name, size_t limit)
{
    return rg_fail(error, RG_ERROR_LIMIT, "%s is larger than the limit of %zu bytes", name, limit);
}

static bool read_to_end(int descriptor, const char *name, size_t limit, rg_bytes *bytes, rg_error *error)
{
    struct stat status;
    size_t expected = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    if (expected > limit)
        return fail_too_large(error, name, limit);

    /* One spare byte lets a file of the expected size reach its end without growing the buffer. */
    for (size_t capacity = 0, wanted = expected ? expected + 1 : FIRST_READ_SIZE;; wanted = capacity + 1) {
        if (!rg_array_reserve(&bytes->data, &capacity, wanted, 1))
            return rg_fail_memory(error);
        while (bytes->size < capacity) {
            ssize_t count = read(descriptor, bytes->data + bytes->size, capacity - bytes->size);
            if (count == 0) {
                bytes->data[bytes->size] = '\0';
                return true;
            }
            if (count > 0)
                bytes->size += (size_t)count;
            else if (errno != EINTR)
                return fail_system(error, "read", name);
            if (bytes->size > limit)
                return fail_too_large(error, name, limit);
        }
    }
}

bool rg_read_descriptor(int descriptor, const char *name, size_t limit, rg_bytes *bytes, rg_error *error)
{
    *bytes = (rg_bytes){0};
    if (read_to_end(descriptor, name, limit, bytes, error))
        return true;
    free(bytes->data);
    *bytes = (rg_bytes){0};
    return false;
}

static bool read_path(const char *path, bool may_be_pipe, size_t limit, rg_bytes *bytes, rg_error *error)
{
    *bytes = (rg_bytes){0};
    int descriptor = open_input(path, may_be_pipe, error);
    if (descriptor < 0)
        return false;
    bool ok = rg_read_descriptor(descriptor, path, limit, bytes, error);
    close(descriptor);
    return ok;
}

bool rg_read_file(const char *path, size_t limit, rg_bytes *bytes, rg_error *error)
{
    return read_path(path, false, limit, bytes, error);
}

bool rg_read_file_or_pipe(const char *path, size_t limit, rg_bytes *bytes, rg_error *error)
{
    return read_path(path, true, limit, bytes, error);
}

bool rg_same_bytes(const rg_bytes *first, const rg_bytes *second)
{
    return first->data && second->data && first->size == second->size &&
           memcmp(first->data, second->data, first->size) == 0;
}

bool rg_compare_files(const char *first, const char *second, bool *same, rg_error *error)
{
    const char *const paths[] = {first, second};
    int descriptors[] = {-1, -1};
    bool ok = true;
    for (int i = 0; ok && i < 2; i++)
        ok = (descriptors[i] = open_input(paths[i], false, error)) >= 0;
    *same = ok;
    char blocks[2][FIRST_READ_SIZE];
    for (ssize_t counts[] = {1, 1}; *same && counts[0] > 0;) {
        for (int i = 0; ok && i < 2; i++)
            ok = (counts[i] = read(descriptors[i], blocks[i], sizeof blocks[i])) >= 0 ||
                 fail_system(error, "read", paths[i]);
        *same = ok && counts[0] == counts[1] && memcmp(blocks[0], blocks[1], (size_t)counts[0]) == 0;
    }
    for (int i = 0; i < 2; i++)
        if (descriptors[i] >= 0)
            close(descriptors[i]);
    return ok;
}

bool rg_has_utf16_bom(const char *text, size_t size)
{
    return size >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0);
}

size_t rg_bom_length(const char *text, size_t size)
{
    return size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

/* /dev/stdout and /dev/fd/N are links, and lead to regular files when the shell redirects them. */
static bool written_in_place(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    return !S_ISREG(status.st_mode) || ((rg_starts_with(path, "/dev/") || rg_starts_with(path, "/proc/")) &&
                                        lstat(path, &status) == 0 && S_ISLNK(status.st_mode));
}

rg_occupant rg_find_occupant(const char *path, const rg_file_kind *kind)
{
    struct stat status;
    if (stat(path, &status) != 0 || written_in_place(path) || status.st_size == 0)
        return RG_OCCUPANT_NONE;
    char head[1024] = "";
    FILE *stream = fopen(path, "re");
    if (stream) {
        head[fread(head, 1, sizeof head - 1, stream)] = '\0';
        fclose(stream);
    }
    bool ours = kind->extension && rg_path_has_extension(path, kind->extension);
    for (int i = 0; i < 2 && kind->heads[i]; i++)
        ours |= fnmatch(kind->heads[i], head, 0) == 0;
    return ours ? RG_OCCUPANT_OURS : RG_OCCUPANT_OTHER;
}

bool rg_may_replace(const char *path, const rg_file_kind *kind, rg_error *error)
{
    return rg_find_occupant(path, kind) != RG_OCCUPANT_OTHER ||
           rg_fail(error, RG_ERROR_INPUT, "will not replace %s: it is not %s; remove it, or write elsewhere",
                   path, kind->name);
}

/* While the temporary has a name, a signal would leave it behind. */
static void hold_signals(rg_output *output)
{
    sigset_t all;
    sigfillset(&all);
    if (!output->holds_signals)
        pthread_sigmask(SIG_BLOCK, &all, &output->signals_before);
    output->holds_signals = true;
}

/* A file without a name vanishes however the process ends. Not every file system offers one. */
static int open_temporary(rg_output *output)
{
    static _Atomic unsigned serial;
    char *folder = rg_path_folder(output->path);
    output->temporary = folder ? rg_format("%s/.rastergate-%d-%u.tmp", folder, getpid(), serial++) : NULL;
    int descriptor = -1;
    if (output->temporary) {
        unlink(output->temporary);
        descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
        output->unnamed = descriptor >= 0;
        if (!output->unnamed) {
            hold_signals(output);
            descriptor = open(output->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
        }
    }
    free(folder);
    return descriptor;
}

bool rg_output_open(rg_output *output, const char *path, rg_error *error)
{
    *output = (rg_output){.path = strdup(path)};
    if (!output->path)
        return rg_fail_memory(error);
    int descriptor =
        written_in_place(path) ? open(path, O_WRONLY | O_APPEND | O_CLOEXEC) : open_temporary(output);
    output->stream = descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
    if (output->stream)
        return true;
    fail_system(error, "write", path);
    if (descriptor >= 0)
        close(descriptor);
    rg_output_abandon(output);
    return false;
}

static bool close_and_rename(rg_output *output)
{
    if (output->unnamed) {
        char link[32];
        snprintf(link, sizeof link, "/proc/self/fd/%d", fileno(output->stream));
        hold_signals(output);
        if (linkat(AT_FDCWD, link, AT_FDCWD, output->temporary, AT_SYMLINK_FOLLOW) != 0)
            return false;
    }
    FILE *stream = output->stream;
    output->stream = NULL;
    return fclose(stream) == 0 && (!output->temporary || rename(output->temporary, output->path) == 0);
}

bool rg_output_commit(rg_output *output, rg_error *error)
{
    bool ok = fflush(output->stream) == 0 && !ferror(output->stream) && close_and_rename(output);
    if (!ok)
        fail_system(error, "write", output->path);
    rg_output_abandon(output);
    return ok;
}

void rg_output_abandon(rg_output *output)
{
    if (output->stream)
        fclose(output->stream);
    if (output->temporary)
        unlink(output->temporary);
    if (output->holds_signals)
        pthread_sigmask(SIG_SETMASK, &output->signals_before, NULL);
    free(output->temporary);
    free(output->path);
    *output = (rg_output){0};
}

bool rg_write_file(const char *path, const void *data, size_t size, rg_error *error)
{
    rg_output output;
    if (!rg_output_open(&output, path, error))
        return false;
    if (size > 0)
        fwrite(data, 1, size, output.stream);
    return rg_output_commit(&output, error);
}
