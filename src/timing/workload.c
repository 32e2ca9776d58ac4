/* A recorded scene, and the picture that every timed replay of it must give. */
#include "gate/assertions.h"
#include "image/compare.h"
#include "piglit/piglit.h"
#include "timing/figures.h"

bool rg_workload_draw_reference(rg_workload *workload, rg_error *error)
{
    const rg_frame *frame = workload->scene.frame;
    return (rg_image_create(&workload->reference, frame->targets[0].width, frame->targets[0].height, error) &&
            rg_render(frame, RG_PIPELINE_SCALAR, 1, workload->reference.pixels, error)) ||
           rg_fail_in(error, "%s", workload->path);
}

void rg_workload_free(rg_workload *workload)
{
    rg_scene_free(&workload->scene);
    rg_image_free(&workload->reference);
}

bool rg_workload_compare(const rg_workload *workload, rg_session *session, uint32_t channel,
                         uint32_t *differing, rg_error *error)
{
    const rg_image *reference = &workload->reference;
    rg_size size = session->prepared.size;
    *differing = reference->width * reference->height;
    if (size.width != reference->width || size.height != reference->height)
        return true;
    rg_image picture = {0};
    bool fetched = rg_image_create(&picture, size.width, size.height, error) &&
                   rg_session_pixels(session, picture.pixels, error);
    if (fetched) {
        rg_difference difference;
        rg_compare_images(reference, &picture, &(rg_tolerance){.channel = channel}, &difference, NULL);
        *differing = difference.pixels;
    }
    rg_image_free(&picture);
    return fetched;
}

static bool shader_test_holds(const rg_workload *workload)
{
    const rg_piglit_checks *checks = workload->scene.shader_test;
    const rg_frame *frame = checks->sheet;
    rg_image sheet = {0};
    bool holds =
        !frame || (rg_image_create(&sheet, frame->targets[0].width, frame->targets[0].height, NULL) &&
                   rg_render(frame, RG_PIPELINE_SCALAR, 1, sheet.pixels, NULL));
    const rg_image *probed = frame ? &sheet : &workload->reference;
    for (size_t i = 0; holds && i < checks->probes.count; i++) {
        const rg_piglit_probe *probe = &checks->probes.items[i];
        holds = probe->only_warns || rg_piglit_try_probe(probe, probed->pixels, probed->width, 0).count == 0;
    }
    rg_image_free(&sheet);
    return holds;
}

static bool probes_hold(const rg_workload *workload)
{
    for (uint32_t i = 0; i < workload->scene.probe_count; i++)
        if (!rg_probe_holds(&workload->scene.probes[i], workload->frame, &workload->reference, 0))
            return false;
    return !workload->scene.shader_test || shader_test_holds(workload);
}

bool rg_workload_check(const rg_workload *workload, rg_session *session, bool *right, rg_error *error)
{
    uint32_t differing = 0;
    if (!rg_workload_compare(workload, session, 0, &differing, error))
        return false;
    *right = differing == 0 && probes_hold(workload);
    return true;
}
