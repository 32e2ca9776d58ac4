/* The pictures that a report offers as goldens. The report is not trusted: what is written, and where,
   follows from our own suite. */
#ifndef RG_GATE_OFFERS_H
#define RG_GATE_OFFERS_H

#include "gate/bless.h"

typedef struct {
    const rg_bless_request *request;
    const char *folder;
    rg_results report;            /* with its cases in order */
    rg_text_set names;            /* each of those cases that the suite has, and each one's scene */
    const rg_case_list *selected; /* NULL without filters */
} rg_offers;

/* Fails unless the report is one of `check`, and has a case for each filter. Close it whatever the result. */
bool rg_offers_open(rg_suite *suite, const rg_bless_request *request, const rg_case_list *selected,
                    rg_offers *offers, rg_error *error);
void rg_offers_close(rg_offers *offers);

/* Sorts the selected cases that failed in the report into those that a golden would mend, and refusals. */
void rg_sort_offers(const rg_offers *offers, const rg_suite *suite, rg_case_list *accepted,
                    rg_blessings *refusals);

/* Warns of the report's own problems, and of selected cases that it lacks. */
void rg_warn_of_missing_offers(const rg_offers *offers, const rg_suite *suite, rg_texts *warnings);

/* These two fail the case if they return false. */
bool rg_take_offer(const rg_offers *offers, rg_case_run *run, rg_image *image);
/* Whether `golden` is the one that the report's picture was compared with. */
bool rg_offer_is_current(const rg_offers *offers, rg_case_run *run, const char *path, const rg_image *golden);

/* What is said of any kind of report. The first returns false. */
bool rg_refuse_changed_golden(rg_result *refusal, const char *path);
void rg_refuse_unmendable(rg_result *refusal, const rg_result *offer);
void rg_warn_of_problems(const rg_results *report, rg_texts *warnings);

#endif
