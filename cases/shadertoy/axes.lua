-- gl_FragCoord and dFdy point up in the image (left) and in a buffer (right), also at an odd height.
local common = [[
vec4 axes(vec2 given) {
  return vec4(4.0 * floor(gl_FragCoord.y), 8.0 * floor(given.x), 100.0 + 50.0 * dFdy(given.y), 0) / 255.0;
}
]]
local image = [[
void mainImage(out vec4 color, in vec2 at) {
  vec4 own = axes(at);
  color = at.x < 16.0 ? own : texelFetch(iChannel0, ivec2(at), 0);
}
]]

return {
  size = {32, 33},
  probes = { { color = function(x, y) return 4 * (32 - y), 8 * x, 150, 255 end } },
  draw = function()
    gfx.shadertoy { common = { code = common }, image = { code = image, channels = {"a"} },
      a = { code = "void mainImage(out vec4 color, in vec2 at) { color = axes(at); }" } }
  end,
}
