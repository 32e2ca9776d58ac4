-- A uniform that the shader reads must be given.
local code = [[
#version 450
out vec4 result;
uniform float time;
void main() { result = vec4(time); }
]]

return {
  size = {8, 8},
  expect_error = "missing uniform 'time' (float)",
  draw = function()
    local shader = gfx.shader { fragment_code = code }
    gfx.draw { mesh = gfx.quad(0, 0, 8, 8), shader = shader }
  end,
}
