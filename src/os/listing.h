/* The files of one kind below a folder. */
#ifndef RG_OS_LISTING_H
#define RG_OS_LISTING_H

#include "raster/array.h"
#include "raster/error.h"

typedef struct {
    char *name; /* the path from the folder, without the extension */
    char *path;
} rg_listed_file;

/* In order of name. */
typedef RG_ARRAY(rg_listed_file) rg_listing;

/* Skips files and folders whose names start with a dot or a character of `hidden`. The extension may
   have any letter case, and "" lists every file. A folder that cannot be read is a failure. Free the listing
   whatever the result. */
bool rg_list_files(const char *folder, const char *extension, const char *hidden, rg_listing *listing,
                   rg_error *error);
void rg_listing_free(rg_listing *listing);

/* By the first `length` bytes of `name`; NULL if there is none. */
const rg_listed_file *rg_listing_find(const rg_listing *listing, const char *name, size_t length);

#endif
