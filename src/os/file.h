/* Whole files in, atomic files out. Every failure message names the path. */
#ifndef RG_OS_FILE_H
#define RG_OS_FILE_H

#include "raster/error.h"

#include <signal.h>
#include <stddef.h>
#include <stdio.h>

/* Release with free(data). A NUL that `size` does not count follows the bytes. */
typedef struct {
    char *data;
    size_t size;
} rg_bytes;

/* Devices and folders are refused without blocking. More than `limit` bytes is RG_ERROR_LIMIT. On failure
 * `bytes` is empty.
 */
bool rg_read_file(const char *path, size_t limit, rg_bytes *bytes, rg_error *error);
bool rg_read_file_or_pipe(const char *path, size_t limit, rg_bytes *bytes, rg_error *error);
bool rg_read_descriptor(int descriptor, const char *name, size_t limit, rg_bytes *bytes, rg_error *error);

/* False if either is no file. */
bool rg_same_bytes(const rg_bytes *first, const rg_bytes *second);
/* Reads both in pieces, to tell whether they hold the same bytes. */
bool rg_compare_files(const char *first, const char *second, bool *same, rg_error *error);

/* 3 if `text` starts with a UTF-8 byte order mark, else 0. */
size_t rg_bom_length(const char *text, size_t size);
bool rg_has_utf16_bom(const char *text, size_t size);

/* How to recognise what a command writes, since it replaces nothing else. */
typedef struct {
    const char *name;      /* as in "it is not ..." */
    const char *heads[2];  /* globs, one of which its first kibibyte matches; the second may be NULL */
    const char *extension; /* that marks one even if it is damaged, or NULL */
} rg_file_kind;

typedef enum {
    RG_OCCUPANT_NONE, /* no file, an empty one or a device: writing loses nothing */
    RG_OCCUPANT_OURS,
    RG_OCCUPANT_OTHER,
} rg_occupant;

rg_occupant rg_find_occupant(const char *path, const rg_file_kind *kind);
/* Fails for RG_OCCUPANT_OTHER. */
bool rg_may_replace(const char *path, const rg_file_kind *kind, rg_error *error);

/* A file that appears whole or not at all. Devices, pipes and /dev/stdout are written in place. */
typedef struct {
    FILE *stream;
    char *path, *temporary;
    bool unnamed, holds_signals;
    sigset_t signals_before;
} rg_output;

/* The folder must exist. After success, write to output->stream, then commit or abandon. */
bool rg_output_open(rg_output *output, const char *path, rg_error *error);
/* Fails if any write to the stream failed, so callers need not check each one. Always releases `output`. */
bool rg_output_commit(rg_output *output, rg_error *error);
void rg_output_abandon(rg_output *output);

bool rg_write_file(const char *path, const void *data, size_t size, rg_error *error);

#endif
