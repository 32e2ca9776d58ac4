#include "timing/other_side.h"

#include "os/json.h"
#include "os/path.h"
#include "os/process.h"
#include "os/scratch.h"
#include "timing/figures.h"

#include <stdlib.h>
#include <string.h>

enum { STATUS_UNUSABLE = 2 };

const char *rg_other_program(const rg_speed_gate *gate)
{
    return gate->other ? gate->other : RG_THIS_BUILD;
}

/* No release has an option that prints its commit, but each puts it in its figures. NULL if there are none.
 */
static json_t *figures_of(const char *build)
{
    static const char scene[] = "return { size = {1, 1}, draw = function() end }";
    rg_scratch scratch;
    if (!rg_scratch_open(&scratch, NULL))
        return NULL;
    char *path = rg_need(rg_path_join(scratch.path, "empty.lua"));
    const char *arguments[] = {build,       "bench", path,     "--pipeline", "scalar",
                               "--seconds", "0.001", "--json", "-",          NULL};
    rg_process_result result = {0};
    bool ran = rg_write_file(path, scene, strlen(scene), NULL) &&
               rg_run(&(rg_process_desc){.arguments = arguments, .seconds = RG_SCENE_SECONDS}, &result, NULL);
    json_t *figures = ran ? json_loads(result.out.data, 0, NULL) : NULL;
    rg_process_result_free(&result);
    rg_scratch_close(&scratch);
    free(path);
    return figures;
}

void rg_name_other_build(const char *build, json_t *figures)
{
    static const char *const keys[] = {"rastergate", "commit", "compiler"};
    json_t *theirs = figures_of(build);
    rg_figures_set_against(figures, "build", rg_json_text(build));
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        rg_figures_set_against(figures, keys[i], rg_json_text(rg_text_field(theirs, keys[i])));
    json_decref(theirs);
}

/* The scratch folder will be gone when the message is read, so paths count from the repository's top. */
static bool fail_at_ref(const char *ref, const rg_old_scene *old, rg_error *error)
{
    for (char *at; (at = strstr(error->message, old->copy));) {
        const char *rest = at + strlen(old->copy);
        rest += strspn(rest, "/");
        memmove(at, rest, strlen(rest) + 1);
    }
    return rg_fail_in(error, "as committed at %s", ref);
}

static bool record_into(const rg_speed_gate *gate, const rg_workload *workload, const char *path,
                        bool *refused, rg_error *error)
{
    const rg_old_scene *old = workload->old;
    char frame[16], seconds[32], size[32], time[48];
    snprintf(frame, sizeof frame, "%d", workload->frame);
    snprintf(seconds, sizeof seconds, "%g", workload->time_limit);
    snprintf(size, sizeof size, "--size=%ux%u", workload->view.size.width, workload->view.size.height);
    snprintf(time, sizeof time, "--time=%.17g", workload->view.time);
    const char *cases_folder = old ? old->cases_folder : workload->cases_folder;
    const char *arguments[16] = {rg_other_program(gate),
                                 "record",
                                 "-o",
                                 path,
                                 "--frame",
                                 frame,
                                 "--timeout",
                                 seconds,
                                 "--cases",
                                 cases_folder};
    const char **next = arguments;
    while (*next)
        next++;
    /* Older builds know neither option. */
    if (workload->view.size.width)
        *next++ = size;
    if (workload->view.time != 0)
        *next++ = time;
    *next++ = "--";
    *next = old ? old->path : workload->path;
    rg_process_result result;
    if (!rg_run(&(rg_process_desc){.arguments = arguments}, &result, error))
        return false;
    *refused = result.status == STATUS_UNUSABLE;
    bool recorded = rg_process_succeeded(&result, gate->other ? gate->other : "recording", error) ||
                    (old && fail_at_ref(gate->ref, old, error));
    rg_process_result_free(&result);
    return recorded;
}

bool rg_record_other_side(const rg_speed_gate *gate, const rg_workload *workload, rg_bytes *file,
                          bool *refused, rg_error *error)
{
    rg_scratch scratch;
    if (!rg_scratch_open(&scratch, error))
        return false;
    char *path = rg_need(rg_path_join(scratch.path, "other.frame"));
    bool recorded =
        record_into(gate, workload, path, refused, error) && rg_read_file(path, SIZE_MAX / 2, file, error);
    rg_scratch_close(&scratch);
    free(path);
    return recorded;
}
