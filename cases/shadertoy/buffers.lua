-- Ripples in two buffers, with `common`: a reads what b held a step before, and b what a has just written.
local common = [[
#define CELL(channel, dx, dy) \
  texelFetch(channel, clamp(ivec2(fragCoord) + ivec2(dx, dy), ivec2(0), ivec2(iResolution.xy) - 1), 0).x
float drop(vec2 p, vec2 at) { return exp(-dot(p - at, p - at) / 30.0); }
]]
local speed = [[
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  float around = CELL(iChannel1, 2, 0) + CELL(iChannel1, -2, 0) + CELL(iChannel1, 0, 2) + CELL(iChannel1, 0, -2);
  fragColor = vec4(CELL(iChannel0, 0, 0) + 0.4 * (around - 4.0 * CELL(iChannel1, 0, 0)));
}
]]
local height = [[
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  fragColor = vec4(CELL(iChannel0, 0, 0) + CELL(iChannel1, 0, 0));
  if (iFrame == 0) fragColor += 4.0 * drop(fragCoord, vec2(48, 56));
  if (iFrame == 9) fragColor -= 3.0 * drop(fragCoord, vec2(88, 32));
}
]]
local image = [[
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  fragColor = vec4(vec3(0.2, 0.45, 0.65) + CELL(iChannel0, 0, 0) * vec3(0.4, 0.5, 0.4) +
                   CELL(iChannel1, 0, 0) * vec3(1, 0.3, 0), 1);
}
]]

return {
  size = {128, 96},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.shadertoy { common = { code = common }, steps = 24,
      a = { code = speed, channels = {"a", "b"} },
      b = { code = height, channels = {"b", "a"} },
      image = { code = image, channels = {"b", "a"} } }
  end,
}
