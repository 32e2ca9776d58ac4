/* Cases without a golden whose picture an unused golden already holds. */
#ifndef RG_GATE_RENAMES_H
#define RG_GATE_RENAMES_H

#include "gate/bless.h"
#include "results/results.h"

/* For each of the results' cases, the path among `unused` that matches its picture in the report's `folder`,
   within its tolerance, or NULL. No path is given twice. Release the list with free(). */
const char **rg_find_renames(const rg_results *results, const char *folder, const rg_texts *unused);

/* Says so in each such case, and offers `bless`, a command that --rename and the filter complete. */
void rg_offer_renames(rg_results *results, const char *folder, const rg_texts *unused, const rg_texts *bless);

rg_hash rg_rename_digest(const rg_image *image);

/* After a plain `bless`, give a note and the move to each case whose first golden equals an unused one. The
   second is for a report of `diff` or `collect`, with its cases in order. */
bool rg_note_renames(rg_suite *suite, bool dry_run, rg_blessings *blessings, rg_error *error);
void rg_note_reported_renames(const rg_results *report, const char *golden_folder,
                              const rg_bless_request *request, rg_blessings *blessings);

/* The goldens that a report of `diff` or `collect` found no use for, as they lie in `golden_folder`. */
rg_texts rg_unused_goldens(const rg_results *results, const char *golden_folder);

/* Never replaces a file. Folders that this empties below `root` are removed. */
bool rg_move_golden(const char *from, const char *to, const char *root, rg_error *error);

#endif
