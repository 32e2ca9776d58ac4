#include "os/file.h"

#include "os/path.h"
#include "os/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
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
    for (size_t capacity = expected ? expected + 1 : FIRST_READ_SIZE;; capacity *= 2) {
        char *grown = realloc(bytes->data, capacity);
        if (!grown)
            return rg_fail_memory(error);
        bytes->data = grown;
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
        if (!output->unnamed)
            descriptor = open(output->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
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
        if (linkat(AT_FDCWD, link, AT_FDCWD, output->temporary, AT_SYMLINK_FOLLOW) != 0)
            return false;
    }
    FILE *stream = output->stream;
    output->stream = NULL;
    return fclose(stream) == 0 && (!output->temporary || rename(output->temporary, output->path) == 0);
}

bool rg_output_commit(rg_output *output, rg_error *error)
{
    bool ok = fflush(output->stream) == 0 && !ferror(output->stream);

    /* Hold signals for the moment in which the temporary has a name. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    ok = ok && close_and_rename(output);
    if (!ok)
        fail_system(error, "write", output->path);
    rg_output_abandon(output);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return ok;
}

void rg_output_abandon(rg_output *output)
{
    if (output->stream)
        fclose(output->stream);
    if (output->temporary)
        unlink(output->temporary);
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
