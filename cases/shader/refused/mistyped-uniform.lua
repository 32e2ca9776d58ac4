-- A value that does not fit its uniform is an error with the uniform's type.
local code = [[
#version 450
out vec4 result;
uniform vec4 tint;
void main() { result = tint; }
]]

return {
  size = {8, 8},
  expect_error = "uniform 'tint' (vec4)",
  draw = function()
    local shader = gfx.shader { fragment_code = code }
    gfx.draw { mesh = gfx.quad(0, 0, 8, 8), shader = shader, uniforms = { tint = {1, 0, 0} } }
  end,
}
