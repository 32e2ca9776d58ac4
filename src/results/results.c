#include "results/results.h"

#include <stdlib.h>
#include <string.h>

void rg_result_list_free(rg_result_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        rg_result_free(&list->items[i]);
    free(list->items);
    *list = (rg_result_list){0};
}

void rg_results_free(rg_results *results)
{
    free(results->rastergate);
    free(results->renderer);
    rg_texts_free(&results->problems);
    rg_texts_free(&results->warnings);
    rg_texts_free(&results->orphans);
    rg_texts_free(&results->accept);
    for (size_t i = 0; i < results->pipelines.count; i++) {
        free(results->pipelines.items[i].name);
        free(results->pipelines.items[i].status);
        free(results->pipelines.items[i].why);
    }
    free(results->pipelines.items);
    for (size_t i = 0; i < results->shard.files.count; i++) {
        free(results->shard.files.items[i].name);
        free(results->shard.files.items[i].digest);
    }
    free(results->shard.files.items);
    free(results->shard.selection);
    rg_result_list_free(&results->cases);
    *results = (rg_results){0};
}

static int by_name(const void *first, const void *second)
{
    return strverscmp(((const rg_result *)first)->name, ((const rg_result *)second)->name);
}

void rg_result_list_sort(rg_result_list *list)
{
    if (list->count > 0)
        qsort(list->items, list->count, sizeof *list->items, by_name);
}

const rg_result *rg_result_list_find(const rg_result_list *list, const char *name)
{
    const rg_result key = {.name = (char *)name};
    return list->count > 0 ? bsearch(&key, list->items, list->count, sizeof key, by_name) : NULL;
}

size_t rg_results_count(const rg_results *results, rg_verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < results->cases.count; i++)
        count += results->cases.items[i].verdict == verdict;
    return count;
}

void rg_results_conclude(rg_results *results)
{
    size_t count = results->cases.count;
    rg_result_list_sort(&results->cases);
    for (size_t i = 0; i < count; i++)
        rg_result_conclude(&results->cases.items[i]);
    /* A shard may have nothing to compare; merging judges the whole. */
    if (rg_results_count(results, RG_VERDICT_UNSUPPORTED) == count && results->shard.count == 0)
        rg_texts_format(&results->problems, "no case was compared%s", count ? ": all are unsupported" : "");
}

bool rg_results_ok(const rg_results *results)
{
    return rg_results_count(results, RG_VERDICT_FAILED) == 0 &&
           rg_results_count(results, RG_VERDICT_UNDECIDED) == 0 && results->problems.count == 0;
}
