-- Without a vertex shader, only uv and color can be inputs.
local code = [[
#version 450
out vec4 result;
in vec3 normal;
void main() { result = vec4(normal, 1.0); }
]]

return {
  size = {8, 8},
  expect_error = "unknown-input.lua:6: the input 'normal' needs a vertex shader",
  draw = function()
    local shader = gfx.shader { fragment_code = code }
    gfx.draw { mesh = gfx.quad(0, 0, 8, 8), shader = shader }
  end,
}
