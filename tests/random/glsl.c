#include "random/glsl.h"

static const char waves[] = "#version 450\n"
                            "in vec4 position; in vec2 uv; in vec4 color;\n"
                            "uniform mat3 turn; uniform vec4 wave;\n"
                            "out vec3 normal; noperspective out vec2 place; flat out int kind;\n"
                            "void main() {\n"
                            "  vec2 sway = 0.1 * wave.xy * sin(wave.zw * position.yx);\n"
                            "  gl_Position = position + vec4(sway, 0, 0);\n"
                            "  normal = inverse(turn) * color.rgb; place = uv; kind = gl_VertexID % 3;\n"
                            "}\n";

static const char lighting[] =
    "#version 450\n"
    "in vec3 normal; noperspective in vec2 place; flat in int kind;\n"
    "uniform vec3 lights[3]; uniform float shine; uniform sampler2D picture;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "  vec3 n = normalize(gl_FrontFacing ? normal : -normal);\n"
    "  float glint = pow(dot(reflect(lights[kind], n), n), shine);\n"
    "  result = texture(picture, place, shine) * dot(n, lights[0]) + fract(glint);\n"
    "}\n";

static const char fractal[] = "#version 450\n"
                              "in vec2 uv; uniform vec2 seed; uniform float bound; out vec4 result;\n"
                              "void main() {\n"
                              "  vec2 z = uv; int turns = 0;\n"
                              "  for (; turns < 8 && dot(z, z) < 9.0; turns++) {\n"
                              "    z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + seed;\n"
                              "    if (abs(z.x - bound) < 0.05) discard;\n"
                              "  }\n"
                              "  result = fract(vec4(turns / 9.0, atan(z.y, z.x), fwidth(z)) * 7.0);\n"
                              "  gl_FragDepth = smoothstep(0.0, 4.0, length(z));\n"
                              "}\n";

static const char ripples[] = "#version 450\n"
                              "in vec2 uv; in vec4 color; uniform vec4 k; uniform sampler2D picture;\n"
                              "out vec4 result;\n"
                              "void main() {\n"
                              "  float r = distance(gl_FragCoord.xy / 40.0, k.xy);\n"
                              "  vec2 at = uv + cos(r * k.z * 9.0) * exp(-r) * k.xy;\n"
                              "  switch (int(r * 3.0) % 3) {\n"
                              "  case 0: result = textureLod(picture, at, k.w); break;\n"
                              "  case 1: result = texture(picture, mod(at, k.zw)); break;\n"
                              "  default: result = texelFetch(picture, ivec2(at * 9.0), 0) * log(r);\n"
                              "  }\n"
                              "  result = mix(result, color, tan(k.x * r));\n"
                              "}\n";

bool glsl_compile(glsl_shaders *shaders, rg_error *error)
{
    static const char *const texts[GLSL_SHADERS][RG_STAGE_COUNT] = {
        {waves, lighting}, {NULL, fractal}, {NULL, ripples}};
    *shaders = (glsl_shaders){0};
    for (size_t i = 0; i < GLSL_SHADERS; i++) {
        rg_glsl stages[RG_STAGE_COUNT] = {0};
        for (size_t stage = 0; stage < RG_STAGE_COUNT; stage++)
            if (texts[i][stage])
                stages[stage] = (rg_glsl){
                    .name = "random.glsl", .text = texts[i][stage], .size = strlen(texts[i][stage])};
        rg_shader_place place;
        if (!rg_shader_compile(stages, &(rg_shader_files){0}, &shaders->each[i], &place, error) ||
            !rg_within_limit(shaders->each[i].word_count, GLSL_UNIFORM_WORDS, "uniform words", error))
            return false;
    }
    return true;
}

void glsl_free(glsl_shaders *shaders)
{
    for (size_t i = 0; i < GLSL_SHADERS; i++)
        rg_shader_free(&shaders->each[i]);
}

void glsl_use_random(dice *d, const glsl_shaders *shaders, rg_frame *frame, rg_draw_desc *draw,
                     uint32_t uniforms[GLSL_UNIFORM_WORDS], rg_error *error)
{
    const rg_shader *shader = &ONE_OF(d, shaders->each);
    memcpy(uniforms, shader->words, shader->word_count * sizeof *uniforms);
    for (uint32_t i = 0; i < shader->uniform_count; i++) {
        const rg_uniform *uniform = &shader->uniforms[i];
        uint32_t words =
            uniform->scalar == RG_SCALAR_FLOAT ? uniform->rows * uniform->columns * uniform->count : 0;
        for (uint32_t k = 0; k < words; k++)
            uniforms[uniform->word + k] = rg_bits_of(one_in(d, 40) ? roll_finite(d) : roll_real(d, -2, 2));
    }
    draw->uniform_count = shader->word_count;
    if (shader->programs[RG_STAGE_VERTEX].instruction_count)
        draw->vertex_program = rg_frame_add_program(frame, &shader->programs[RG_STAGE_VERTEX], error);
    draw->fragment_program = rg_frame_add_program(frame, &shader->programs[RG_STAGE_FRAGMENT], error);
}
