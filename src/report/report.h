/* Turns the results of a run into what people and CI systems read. */
#ifndef RG_REPORT_REPORT_H
#define RG_REPORT_REPORT_H

#include "results/results.h"

/* Writes results.json, junit.xml, summary.md and index.html, with what that loads, to `folder`, which already
   holds the pictures that the results name. */
bool rg_report_write(const rg_results *results, const char *folder, rg_error *error);

#endif
