-- A vertex shader draws in pixels into a small target. Another shader reads that target in both of its stages.
local vertex = [[
#version 450
in vec4 position;
uniform mat4 transform;
void main() { gl_Position = transform * position; }
]]
local paint = gfx.shader { vertex_code = vertex, fragment_code = [[
#version 450
out vec4 result;
void main() { result = vec4(floor(gl_FragCoord.xy) * 30.0 / 255.0, 0.4, 1.0); }
]] }
local show = gfx.shader { vertex_code = [[
#version 450
in vec4 position;
in vec2 uv;
uniform mat4 transform;
uniform sampler2D painted;
out vec2 place;
flat out float blue;
void main() {
  gl_Position = transform * position;
  place = uv;
  blue = texture(painted, vec2(0.5)).b;
}
]], fragment_code = [[
#version 450
in vec2 place;
flat in float blue;
uniform sampler2D painted;
out vec4 result;
void main() { result = vec4(texture(painted, place).rg, blue * 2.0, 1.0); }
]] }
local target = gfx.target { size = {8, 6} }

---@param x integer
---@param y integer
---@return integer, integer, integer
local function expected(x, y)
  if x < 16 or y < 8 then return 0, 0, 204 end
  return x // 8 * 30, y // 8 * 30, 204
end

return {
  size = {64, 48},
  probes = { { color = expected } },
  draw = function()
    gfx.draw_to(target, gfx.draw, { mesh = gfx.quad(2, 1, 6, 5), shader = paint })
    gfx.draw { mesh = gfx.quad(0, 0, 64, 48), shader = show, uniforms = { painted = target } }
  end,
}
