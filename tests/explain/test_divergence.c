/* Sound pipelines never diverge, so these plant a fault in one side's real trace. */
#include "explain/divergence.h"
#include "scene/scene.h"
#include "support/support.h"

typedef void fault(rg_trace *trace, rg_pixel pixel);

static const char SCENE[] =
    "local target = gfx.target { size = {4, 4} }\n"
    "return { size = {4, 4}, draw = function()\n"
    "  gfx.draw_to(target, function() gfx.draw { mesh = gfx.quad(0, 0, 4, 4), color = {1, 0, 0} } end)\n"
    "  gfx.draw { mesh = gfx.quad(0, 0, 4, 4, { z = 0.5 }), color = {0, 0, 1, 0.4}, blend = 'alpha', depth = "
    "'less' }\n"
    "  gfx.draw { mesh = gfx.quad(0, 0, 4, 4, { uv = {1, 0, 0, 1} }), texture = target }\n"
    "end }\n";

static bool trace_with_fault(const void *context, const rg_frame *frame, rg_pixel pixel, rg_trace *trace,
                             rg_error *error)
{
    if (!rg_inspect_pixel(frame, RG_PIPELINE_SCALAR, pixel.target, pixel.x, pixel.y, trace, error))
        return false;
    fault *plant = *(fault *const *)context;
    if (plant)
        plant(trace, pixel);
    return true;
}

/* The explanation of pixel 0,1, where blamed lines end in " @line". */
static const char *divergence(fault *in_first, fault *in_second)
{
    rg_scene scene;
    rg_error error;
    cr_assert(rg_scene_run(&(rg_scene_request){.path = scratch_write("a.lua", SCENE)}, &scene, &error), "%s",
              error.message);
    rg_trace_source sources[] = {{"one", trace_with_fault, &in_first}, {"two", trace_with_fault, &in_second}};
    rg_explanation explanation = {0};
    cr_assert(rg_explain_divergence_of(scene.frame, sources, (rg_pixel){.y = 1}, &explanation, &error), "%s",
              error.message);
    const char *text = "";
    for (uint32_t i = 0; i < explanation.line_count; i++) {
        const rg_explanation_line *line = &explanation.lines[i];
        text = formatted("%s%s%s\n", text, line->text, line->file ? formatted(" @%u", line->line) : "");
    }
    rg_explanation_free(&explanation);
    rg_scene_free(&scene);
    return text;
}

static rg_trace_step *find_step(rg_trace *trace, bool reading_texels)
{
    const rg_trace_event *last = &trace->events[trace->event_count - 1];
    for (uint32_t i = last->first_step; i < last->first_step + last->step_count; i++) {
        rg_trace_step *step = &trace->steps[i];
        if (reading_texels ? step->texel_count > 0 : strcmp(step->label, "u") == 0)
            return step;
    }
    cr_assert_fail("the trace lacks the step");
    return NULL;
}

static void lose_first_event(rg_trace *trace, rg_pixel pixel)
{
    (void)pixel;
    trace->events[0] = trace->events[--trace->event_count];
}

static void lose_last_event(rg_trace *trace, rg_pixel pixel)
{
    (void)pixel;
    trace->event_count--;
}

Test(divergence, in_coverage)
{
    assert_contains(divergence(NULL, lose_first_event),
                    "a.lua:4: one and two part at pixel 0,1, in triangle 0: coverage @4\n"
                    "  one: covers the pixel\n  two: does not cover the pixel\n");
    assert_contains(divergence(lose_last_event, NULL),
                    "coverage @5\n  one: does not cover the pixel\n  two: covers the pixel\n");
}

static void nudge_depth(rg_trace *trace, rg_pixel pixel)
{
    (void)pixel;
    trace->events[0].depth_incoming++;
    trace->events[0].outcome = RG_OUTCOME_DEPTH;
}

Test(divergence, in_depth_shows_even_the_last_bit)
{
    assert_contains(divergence(NULL, nudge_depth),
                    "the fragment's depth @4\n  one: 0.5\n  two: 0.50000006\n");
}

static void truncate_blend(rg_trace *trace, rg_pixel pixel)
{
    (void)pixel;
    trace->events[0].color_after -= 0x10000;
    trace->events[1].color_after = 0;
}

Test(divergence, in_blending_names_the_first_draw)
{
    assert_contains(divergence(NULL, truncate_blend), "blending (0, 0, 255, 102) over (0, 0, 0, 255) @4\n"
                                                      "  one: (0, 0, 102, 255)\n  two: (0, 0, 101, 255)\n");
}

static void nudge_u(rg_trace *trace, rg_pixel pixel)
{
    (void)pixel;
    find_step(trace, false)->result++;
    find_step(trace, true)->result = 0;
}

Test(divergence, in_an_operation_names_the_first)
{
    const char *text = divergence(NULL, nudge_u);
    assert_contains(text, "(u) @5\n");
    assert_contains(text, "= 0.875, bits 0x3f600000\n");
    assert_contains(text, "= 0.87500006, bits 0x3f600001\n");
}

static void spoil_target(rg_trace *trace, rg_pixel pixel)
{
    if (pixel.target.id) {
        trace->events[0].color_shaded = trace->events[0].color_after = 0xff0000fe;
    } else {
        rg_trace_step *read = find_step(trace, true);
        read->result = read->texels[0].color = 0xff0000fe;
    }
}

Test(divergence, in_a_target_is_followed_there)
{
    const char *text = divergence(NULL, spoil_target);
    assert_contains(text, "a.lua:3: one and two part at pixel 3,1 of target 1");
    assert_contains(text, "the shaded color @3\n  one: (255, 0, 0, 255)\n  two: (254, 0, 0, 255)\n");
    assert_contains(text, "a.lua:5: pixel 0,1 reads that as texel 3,1 of level 0 of a snapshot\n");
}

Test(divergence, that_no_trace_shows_is_admitted)
{
    const char *text = divergence(NULL, NULL);
    assert_contains(text, "trace pixel 0,1 alike");
    assert_lacks(text, "@");
}
