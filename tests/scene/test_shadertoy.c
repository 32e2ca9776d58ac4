/* What gfx.shadertoy records and refuses. cases/shadertoy has its pixels. */
#include "scene/scenes.h"

#define PLAIN "code = 'void mainImage(out vec4 c, vec2 p) { c = vec4(1); }'"

static const char *toy(const char *keys)
{
    return drawing(formatted("gfx.shadertoy { %s }", keys));
}

Test(shadertoy, refuses_what_it_cannot_mean)
{
    assert_refusals(toy, (const refusal[]){
                             {"", "'image'"},
                             {"image = {}", "image needs path or code"},
                             {"image = {" PLAIN ", path = 'scene.lua'}", "give path or code, not both"},
                             {"image = {" PLAIN "}, e = {}", "'e'"},
                             {"image = {" PLAIN ", channels = {'c'}}", "iChannel0 of image is the buffer c"},
                             {"image = {" PLAIN ", channels = {[5] = 'a'}}", "a position in channels"},
                             {"image = {" PLAIN ", channels = {false, 3}}", "iChannel1 of image"},
                             {"image = {" PLAIN ", uniforms = {iMuse = 1}}", "did you mean 'iMouse'"},
                             {"image = {" PLAIN "}, steps = 0", "steps"},
                             {"image = {" PLAIN "}, steps = 100001", "100000"},
                             {"image = {code = ''}", "neither mainImage nor main"},
                             {"image = {code = 'void mainImage(out vec4 c, vec2 p) {'}", "this { has no }"},
                             {"image = {" PLAIN " .. 'float x'}", "ends inside a declaration"},
                             {"image = {code = 'void mainImage(vec4 c, vec2 p) {}'}",
                              "must define void mainImage(out vec4, in vec2)"},
                             {"image = {code = 'void mainImage(out vec3 c, vec2 p) {}'}", "must define"},
                             {NULL},
                         });
}

Test(shadertoy, a_mistake_in_common_is_at_its_own_line)
{
    scratch_write("cases/topic/common.glsl", "\nfloat f() { return g; }\n");
    assert_contains(scene_error(toy("common = {path = 'common.glsl'}, image = {" PLAIN "}")),
                    "common.glsl:2: 'g'");
}

/* 600 snapshots of this size would be far past the memory limit if all were held at once. */
Test(shadertoy, many_steps_fit_in_the_memory_of_a_few)
{
    const rg_scene *scene = run_scene("return { size = {1920, 1080}, draw = function() gfx.shadertoy {"
                                      "steps = 600, a = {" PLAIN ", channels = {'a'}}, image = {" PLAIN "} }"
                                      "end }");
    uint32_t on_buffer = 0, on_picture = 0;
    for (uint32_t i = 0; i < scene->frame->command_count; i++) {
        const rg_command *command = &scene->frame->commands[i];
        *(command->target.id ? &on_buffer : &on_picture) += command->kind == RG_COMMAND_DRAW;
    }
    cr_assert(on_buffer == 600 && on_picture == 1);
}

Test(shadertoy, fills_the_target_that_is_being_drawn_to)
{
    const rg_frame *frame =
        record("gfx.draw_to(gfx.target { size = {4, 4} }, gfx.shadertoy, { image = {" PLAIN "} })");
    cr_assert(frame->command_count == 2 && frame->commands[1].target.id == 1);
}

Test(shadertoy, an_empty_channel_warns)
{
    const rg_scene *scene = run_scene(
        toy("image = {code = 'void mainImage(out vec4 c, vec2 p) { c = texture(iChannel2, p); }'}"));
    cr_assert_eq(scene->warning_count, 1);
    assert_contains(scene->warnings[0].text, "'iChannel2'");
    cr_assert_arr_eq(scene->frame->textures[0].texels, "\0\0\0\xff", 4);
}
