-- Instances with attributes of one to four numbers and gl_InstanceID; each is drawn whole before the next.
local shader = gfx.shader { vertex_code = [[
#version 450
in vec2 position, offset;
in float size;
in vec4 tint, color;
uniform mat4 transform;
out vec4 shade;
void main() {
  gl_Position = transform * vec4(position * size + offset, 0, 1);
  shade = tint * color + vec4(0, 0, float(gl_InstanceID) / 40.0, 0);
}
]], fragment_code = [[
#version 450
in vec4 shade;
out vec4 result;
void main() { result = shade; }
]] }
local offset, size, tint = {}, {}, {}
for i = 0, 39 do
  offset[i + 1], size[i + 1] = {2 + i % 8 * 11, 2 + i // 8 * 11}, 8 + i * 3 % 9
  tint[i + 1] = {1 - i % 4 / 5, i % 5 / 4, 0}
end
local square = gfx.quad(0, 0, 1, 1, { color = { {1, 1, 1}, {1, 1, 1}, {0.4, 0.4, 0.4}, {0.4, 0.4, 0.4} } })

return {
  size = {96, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    gfx.draw { mesh = square, shader = shader, instances = 40,
      instance_attributes = { offset = offset, size = size, tint = tint } }
  end,
}
