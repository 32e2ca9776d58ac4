-- A name that the shader does not declare is an error with the nearest name.
local code = [[
#version 450
out vec4 result;
uniform float time;
void main() { result = vec4(time); }
]]

return {
  size = {8, 8},
  expect_error = "unknown uniform 'tiem'; did you mean 'time'?",
  draw = function()
    local shader = gfx.shader { fragment_code = code }
    gfx.draw { mesh = gfx.quad(0, 0, 8, 8), shader = shader, uniforms = { tiem = 1 } }
  end,
}
