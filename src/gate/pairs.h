/* Pairing the pictures below two folders by their paths. */
#ifndef RG_GATE_PAIRS_H
#define RG_GATE_PAIRS_H

#include "os/texts.h"

typedef enum { RG_GOLDEN_SIDE, RG_ACTUAL_SIDE, RG_SIDES } rg_side;

typedef struct {
    char *name;            /* in UTF-8; without the extension for a PNG */
    char *paths[RG_SIDES]; /* where the file is or would be */
    const char *file;      /* the part of the golden's path that lies below its folder */
    bool exists[RG_SIDES];
    bool is_png;
} rg_pair;

typedef RG_ARRAY(rg_pair) rg_pairs;

/* Fills an empty list, and warns of files that are left out though they differ. `exact` says that no
   tolerance is in use. Free the list whatever the result. */
bool rg_pair_files(const char *const folders[RG_SIDES], bool exact, rg_pairs *pairs, rg_texts *warnings,
                   rg_error *error);
void rg_pairs_free(rg_pairs *pairs);

#endif
