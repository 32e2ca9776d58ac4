#ifndef RG_CLI_CHECK_H
#define RG_CLI_CHECK_H

#include "gate/check.h"

/* Fails if the options of a renderer and of the pipelines are mixed. */
bool rg_renderer_options_agree(const rg_check_request *request, rg_error *error);

/* As rg_check, having cleared the report's folder and made the commands that the results offer. */
bool rg_check_as_asked(rg_suite *suite, rg_check_request *request, rg_results *results, rg_error *error);

#endif
