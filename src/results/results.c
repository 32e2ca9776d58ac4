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
    free(results->golden_folder);
    rg_texts_free(&results->problems);
    rg_texts_free(&results->warnings);
    rg_texts_free(&results->orphans);
    rg_texts_free(&results->accept);
    for (size_t i = 0; i < results->pipelines.count; i++) {
        free(results->pipelines.items[i].name);
        free(results->pipelines.items[i].status);
        free(results->pipelines.items[i].why);
        free(results->pipelines.items[i].engine);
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

char *rg_describe_engines(const rg_results *results)
{
    char *text = NULL;
    const char *last = NULL;
    for (size_t i = 0; i < results->pipelines.count; i++) {
        const rg_pipeline_use *use = &results->pipelines.items[i];
        if (!use->engine)
            continue;
        char *longer =
            last && strcmp(last, use->engine) == 0
                ? rg_need_text("%s, %s", text, use->name)
                : rg_need_text("%s%s%s on %s", text ? text : "", text ? "; " : "", use->engine, use->name);
        free(text);
        text = longer;
        last = use->engine;
    }
    return text;
}

size_t rg_results_count(const rg_results *results, rg_verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < results->cases.count; i++)
        count += results->cases.items[i].verdict == verdict;
    return count;
}

/* A result that blames nothing points at the first line of its scene. */
static bool blames_a_line(const rg_result *result)
{
    const rg_source_line *place = &result->place;
    if (!rg_result_failed(result) || !place->file)
        return false;
    bool blames = place->line > 1 || !result->scene || strcmp(place->file, result->scene) != 0;
    for (size_t i = 0; i < result->explanation.count; i++)
        blames |= result->explanation.items[i].place.file != NULL;
    return blames;
}

bool rg_in_one_group(const rg_result *first, const rg_result *second)
{
    return first->group && second->group && strcmp(first->group, second->group) == 0;
}

/* A failure, and the earliest case of its group. */
typedef struct {
    rg_result *result;
    const rg_result *earliest;
} member;

typedef RG_ARRAY(member) members;

static int by_group(const void *first, const void *second)
{
    const rg_result *a = ((const member *)first)->result, *b = ((const member *)second)->result;
    int order = strcmp(a->group ? a->group : "", b->group ? b->group : "");
    return order ? order : (a > b) - (a < b);
}

static int by_earliest(const void *first, const void *second)
{
    const member *a = first, *b = second;
    if (a->earliest != b->earliest)
        return a->earliest < b->earliest ? -1 : 1;
    if (a->result->breakdown != b->result->breakdown)
        return b->result->breakdown - a->result->breakdown;
    return (a->result > b->result) - (a->result < b->result);
}

static members failures_by_group(const rg_result_list *cases)
{
    members list = {0};
    for (size_t i = 0; i < cases->count; i++)
        if (rg_result_failed(&cases->items[i]))
            rg_need_push(&list, (member){&cases->items[i], &cases->items[i]});
    if (list.count > 0)
        qsort(list.items, list.count, sizeof *list.items, by_group);
    for (size_t i = 1; i < list.count; i++)
        if (rg_in_one_group(list.items[i - 1].result, list.items[i].result))
            list.items[i].earliest = list.items[i - 1].earliest;
    return list;
}

/* Scenes in different folders reach one helper as "cases/a/../_x.lua" and "cases/b/../_x.lua". The text alone
   decides, since a merge may not have the files. */
static char *name_line(const rg_source_line *place)
{
    char *name = rg_need_text("%s:%u", place->file, place->line);
    for (char *from = name, *up; (up = strstr(from, "/../"));) {
        char *folder = up;
        while (folder > name && folder[-1] != '/')
            folder--;
        if (strspn(folder, ".") == (size_t)(up - folder)) {
            from = up + 1;
        } else {
            memmove(folder, up + strlen("/../"), strlen(up + strlen("/../")) + 1);
            from = name;
        }
    }
    return name;
}

static void group_failures(rg_result_list *cases)
{
    for (size_t i = 0; i < cases->count; i++) {
        rg_result *result = &cases->items[i];
        free(result->group);
        result->group = blames_a_line(result) ? name_line(&result->place) : NULL;
    }
    members list = failures_by_group(cases);
    for (size_t i = 0; i < list.count; i++) {
        rg_result *result = list.items[i].result;
        if (list.items[i].earliest == result && (i + 1 == list.count || list.items[i + 1].earliest != result))
            rg_set_text(&result->group, NULL);
    }
    free(list.items);
}

rg_failures rg_results_failures(const rg_results *results)
{
    members list = failures_by_group(&results->cases);
    if (list.count > 0)
        qsort(list.items, list.count, sizeof *list.items, by_earliest);
    rg_failures failures = {0};
    for (size_t i = 0; i < list.count; i++)
        rg_need_push(&failures, list.items[i].result);
    free(list.items);
    return failures;
}

void rg_results_conclude(rg_results *results)
{
    size_t count = results->cases.count;
    rg_result_list_sort(&results->cases);
    for (size_t i = 0; i < count; i++)
        rg_result_conclude(&results->cases.items[i]);
    group_failures(&results->cases);
    /* A shard may have nothing to compare; merging judges the whole. */
    size_t unsupported = rg_results_count(results, RG_VERDICT_UNSUPPORTED);
    if (results->shard.count > 0)
        return;
    if (unsupported == count)
        rg_texts_format(&results->problems, "no case was compared%s", count ? ": all are unsupported" : "");
    else if (unsupported > 0 && !results->renderer &&
             unsupported + rg_results_count(results, RG_VERDICT_KNOWN_FAILURE) == count)
        rg_texts_add(&results->problems, "no case passed: all are unsupported or known to fail");
}

bool rg_results_ok(const rg_results *results)
{
    return rg_results_count(results, RG_VERDICT_FAILED) == 0 &&
           rg_results_count(results, RG_VERDICT_UNDECIDED) == 0 && results->problems.count == 0;
}
