/* The commands that add probes. */
#include "piglit/recorder.h"

#include <math.h>
#include <string.h>

enum { CHANNELS = 7, AT = 8, RECT = 16, RELATIVE = 32, WARNS = 64 };

static bool find_area(rg_piglit_recorder *recorder, const float *numbers, uint32_t how, rg_rect *area)
{
    rg_size size = recorder->request->context.size;
    const float sides[2] = {(float)size.width, (float)size.height};
    float box[4] = {0, 0, how & AT ? 1 : sides[0], how & AT ? 1 : sides[1]};
    for (uint32_t i = 0; i < (how & RECT ? 4U : how & AT ? 2U : 0U); i++) {
        box[i] = truncf(how & RELATIVE ? numbers[i] * sides[i % 2] : numbers[i]);
        if (how & RELATIVE && how & AT)
            box[i] = fminf(box[i], sides[i % 2] - 1);
    }
    if (box[2] < 1 || box[3] < 1)
        return rg_piglit_fail_here(recorder, "the probe covers no pixel");
    if (box[0] < 0 || box[1] < 0 || box[0] + box[2] > sides[0] || box[1] + box[3] > sides[1])
        return rg_piglit_fail_here(recorder, "the probe reaches outside the %ux%u window", size.width,
                                   size.height);
    *area =
        (rg_rect){(int32_t)box[0], (int32_t)(sides[1] - box[1] - box[3]), (int32_t)box[2], (int32_t)box[3]};
    return true;
}

static bool add_probe(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments, uint32_t how)
{
    rg_piglit_state *state = &recorder->state;
    if (state->probe_count++ < recorder->checks->probes.count)
        return true; /* this is the sheet's recording */
    rg_piglit_probe probe = {.line = arguments->line,
                             .command_count = state->frame->command_count,
                             .channels = how & CHANNELS,
                             .is_in_bytes = !(how & AT),
                             .only_warns = how & WARNS};
    if (!find_area(recorder, arguments->numbers, how, &probe.area))
        return false;
    state->probed_pixels += (uint64_t)probe.area.width * (uint64_t)probe.area.height;
    probe.seen_x = (uint32_t)probe.area.x;
    probe.seen_y = (uint32_t)probe.area.y;
    memcpy(probe.expected, arguments->numbers + (how & RECT ? 4 : how & AT ? 2 : 0), sizeof probe.expected);
    memcpy(probe.tolerance, state->tolerance, sizeof probe.tolerance);
    if (probe.channels == RG_PIGLIT_DEPTH)
        probe.tolerance[0] = 0.01F;
    rg_need_push(&recorder->checks->probes, probe);
    return rg_within_limit(state->probed_pixels, RG_PIGLIT_PROBED_PIXELS, "probed pixels",
                           rg_piglit_error(recorder));
}

static bool set_tolerance(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments, uint32_t how)
{
    (void)how;
    memcpy(recorder->state.tolerance, arguments->numbers, sizeof recorder->state.tolerance);
    return true;
}

/* Many tests give an alpha to a probe that ignores it. */
const rg_piglit_command rg_piglit_probe_commands[] = {
    {"probe rect rgba % % % % % % % %", add_probe, RG_PIGLIT_RGBA | RECT},
    {"probe rect rgb % % % % % % % *", add_probe, RG_PIGLIT_RGB | RECT},
    {"probe all rgba % % % %", add_probe, RG_PIGLIT_RGBA},
    {"probe all rgb % % % *", add_probe, RG_PIGLIT_RGB},
    {"probe warn all rgba % % % %", add_probe, RG_PIGLIT_RGBA | WARNS},
    {"probe rgba % % % % % %", add_probe, RG_PIGLIT_RGBA | AT},
    {"probe rgb % % % % % *", add_probe, RG_PIGLIT_RGB | AT},
    {"probe depth % % %", add_probe, RG_PIGLIT_DEPTH | AT},
    {"relative probe rgba % % % % % %", add_probe, RG_PIGLIT_RGBA | AT | RELATIVE},
    {"relative probe rgb % % % % % *", add_probe, RG_PIGLIT_RGB | AT | RELATIVE},
    {"relative probe rect rgba % % % % % % % %", add_probe, RG_PIGLIT_RGBA | RECT | RELATIVE},
    {"relative probe rect rgb % % % % % % % *", add_probe, RG_PIGLIT_RGB | RECT | RELATIVE},
    {"tolerance % % % %", set_tolerance, 0},
    {0},
};
