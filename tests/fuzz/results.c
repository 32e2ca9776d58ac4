/* libFuzzer entry: results.json. What parses must go through every report, and read back the same. */
#include "report/formats.h"
#include "results/folder.h"
#include "results/format.h"

#include <stdlib.h>
#include <string.h>

static char *text_of(const rg_results *results)
{
    json_t *json = rg_results_to_json(results);
    char *text = json_dumps(json, 0);
    json_decref(json);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    rg_results results, again;
    if (rg_results_parse("fuzz", (const char *)data, size, &results, NULL)) {
        rg_results_conclude(&results);
        FILE *nowhere = fopen("/dev/null", "we");
        rg_report_junit(&results, nowhere);
        rg_report_markdown(&results, nowhere);
        fclose(nowhere);
        for (size_t i = 0; i < results.cases.count; i++)
            free(rg_picture_name(results.cases.items[i].name, RG_ROLE_ACTUAL));
        char *text = text_of(&results);
        if (!rg_results_parse("fuzz", text, strlen(text), &again, NULL) ||
            rg_results_ok(&again) != rg_results_ok(&results))
            abort();
        free(text);
        rg_results_free(&again);
    }
    rg_results_free(&results);
    return 0;
}
