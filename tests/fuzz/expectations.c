/* libFuzzer entry: the expectations file, and matching cases against what parses. */
#include "gate/expectations.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    rg_expectations list;
    rg_error error;
    if (rg_expectations_parse("fuzz", (const char *)data, size, &list, &error)) {
        for (size_t i = 0; i < list.lines.count; i++) {
            const rg_expectation *item = &list.lines.items[i];
            if (!*item->reason || !rg_expectation_for(&list, item->kind, item->pattern, NULL))
                abort();
        }
        rg_result result = {.name = rg_need_copy("n64/fog@16"), .verdict = RG_VERDICT_PASSED};
        rg_texts warnings = {0};
        rg_apply_expectations(&list, &result);
        rg_listed_file scene = {.name = "n64/fog", .path = "cases/n64/fog.lua"};
        rg_warn_of_idle_expectations(&list, &(rg_listing){&scene, 1, 1}, &warnings);
        rg_result_free(&result);
        rg_texts_free(&warnings);
    }
    rg_expectations_free(&list);
    return 0;
}
