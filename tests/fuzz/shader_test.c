/* libFuzzer entry: shader tests. Their GLSL is replaced, since it has fuzzers of its own and compiling it
   would take all the time. What records must then replay, and every probe must lie within its picture. */
#include "piglit/piglit.h"
#include "raster/replay.h"

#include <stdlib.h>
#include <string.h>

static const char vertex[] =
    "#version 130\n"
    "in vec4 vertex; in mat2 m[2]; in ivec2 x; uniform mat2x3 arg0;\n"
    "void main() { gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex + vertex;\n"
    "  gl_FrontColor = gl_Color + vec4(m[1][0], x) + gl_LightSource[1].diffuse;\n"
    "  gl_BackColor.rgb = arg0[1]; gl_TexCoord[0] = gl_MultiTexCoord0;\n"
    "  gl_ClipVertex = gl_Vertex; }\n";
static const char fragment[] =
    "#version 130\n"
    "uniform sampler2D tex; uniform sampler2DShadow s[2]; uniform sampler3D tex3d;\n"
    "uniform sampler2DArray other; uniform vec4 color[3]; uniform int n;\n"
    "uniform bool b; uniform float f;\n"
    "void main() { vec3 at = gl_TexCoord[0].xyz;\n"
    "  gl_FragColor = b ? gl_Color + color[n] : texture(tex, at.xy, f) +\n"
    "    texture(tex3d, at) + texture(other, at); }\n";

static bool is_quick(const rg_frame *frame)
{
    uint64_t work = 0;
    for (uint32_t i = 0; i < frame->command_count; i++) {
        const rg_draw_desc *draw = &frame->commands[i].draw;
        if (frame->commands[i].kind == RG_COMMAND_DRAW)
            work += (uint64_t)frame->meshes[draw->mesh.id - 1].vertex_count * rg_draw_instance_count(draw);
    }
    return work <= 64 && frame->command_count <= 32;
}

static void judge(const rg_frame *frame, const rg_piglit_checks *checks, rg_size window)
{
    rg_size size = frame->targets[0];
    if (!is_quick(frame) || (uint64_t)window.width * window.height > 1024 || checks->probes.count > 64)
        return;
    uint8_t *pixels = malloc((size_t)size.width * size.height * 4);
    rg_error error;
    if (!rg_render(frame, RG_PIPELINE_SCALAR, 1, pixels, &error))
        abort();
    for (size_t i = 0; i < checks->probes.count; i++) {
        rg_piglit_misses misses = rg_piglit_try_probe(&checks->probes.items[i], pixels, size.width, 0);
        free(rg_piglit_describe_misses(&checks->probes.items[i], &misses, window.height));
    }
    free(pixels);
}

static void record(rg_piglit_script *script, rg_piglit_context context)
{
    const rg_piglit_shader shaders[] = {{RG_STAGE_VERTEX, vertex, strlen(vertex), 1},
                                        {RG_STAGE_FRAGMENT, fragment, strlen(fragment), 1}};
    rg_piglit_script copy = *script;
    copy.shaders.items = (rg_piglit_shader *)shaders;
    copy.shaders.count = 2;
    const rg_piglit_request request = {.path = "fuzz", .bytes = 1 << 24, .script = &copy, .context = context};
    rg_piglit_checks checks;
    rg_piglit_fault fault;
    rg_frame *window = rg_piglit_record(&request, &checks, &fault);
    if (window) {
        judge(checks.sheet ? checks.sheet : window, &checks, context.size);
        rg_frame_destroy(window);
    } else if (fault.error.code == RG_OK || fault.line == 0) {
        abort();
    }
    rg_piglit_checks_free(&checks);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    rg_piglit_script script;
    rg_piglit_context context;
    rg_piglit_fault fault;
    if (rg_piglit_split((const char *)data, size, &script, &fault) &&
        rg_piglit_meet_requirements(&script, &context, &fault))
        record(&script, context);
    rg_piglit_script_free(&script);
    return 0;
}
