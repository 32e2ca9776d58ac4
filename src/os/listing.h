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

enum {
    RG_LIST_PRIVATE = 1,  /* names that start with _ */
    RG_LIST_DOTTED = 2,   /* names that start with a dot, other than .git */
    RG_LIST_WHOLE = 4,    /* fails at a link that leads nowhere and may have been a folder */
    RG_LIST_READABLE = 8, /* passes over what cannot be read, and links that go in a circle */
};

#define RG_LIST_EVERYTHING (RG_LIST_PRIVATE | RG_LIST_DOTTED | RG_LIST_READABLE)

/* The extension may have any letter case, and "" lists every file. By default a folder that cannot be read is
   a failure. Free the listing whatever the result. */
bool rg_list_files(const char *folder, const char *extension, unsigned flags, rg_listing *listing,
                   rg_error *error);
void rg_listing_free(rg_listing *listing);
/* Takes the files of `more` whose names are new, and frees the rest of it. */
void rg_listing_merge(rg_listing *listing, rg_listing *more);

/* By the first `length` bytes of `name`; NULL if there is none. */
const rg_listed_file *rg_listing_find(const rg_listing *listing, const char *name, size_t length);

#endif
