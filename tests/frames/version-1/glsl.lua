-- Both GLSL stages, with uniforms, a texture, a loop and a variable of each type.
local rings = gfx.shader {
  vertex_code = [[
#version 450
in vec2 position;
uniform float zoom;
out vec2 place;
void main() { place = position * zoom; gl_Position = vec4(position, 0.5, 1.0); }
]],
  fragment_code = [[
#version 450
in vec2 place;
uniform int turns;
uniform sampler2D inks;
out vec4 result;
void main() {
  ivec2 cell = ivec2(gl_FragCoord.xy) - 16;
  uint mask = ~uint(cell.x * cell.y);
  bool odd = (mask & 16u) != 0u;
  float color = 0.0;
  for (int i = 0; i < turns; i++)
    color += step(length(place), 0.4 * float(i + 1)) / float(turns);
  result = vec4(color * texture(inks, vec2(odd ? 0.75 : 0.25, 0.5)).rgb, 1.0);
  gl_FragDepth = 0.25 * color;
}
]],
}
local inks = gfx.texture { size = {2, 1}, pixels = "\255\160\0\255\0\160\255\255" }

return {
  size = {32, 32},
  draw = function()
    local uniforms = { zoom = 1.25, turns = 3, inks = inks }
    gfx.draw { mesh = gfx.quad(-1, -1, 2, 2), shader = rings, uniforms = uniforms, depth = "less" }
  end,
}
