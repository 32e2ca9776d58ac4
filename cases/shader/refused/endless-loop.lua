-- A loop that never ends is an error at its line.
local code = [[
#version 450
out vec4 result;
void main() {
  float x = gl_FragCoord.x;
  while (x > 0.0) x = abs(x);
  result = vec4(x);
}
]]

return {
  size = {8, 8},
  expect_error = "endless-loop.lua:7",
  draw = function()
    local shader = gfx.shader { fragment_code = code }
    gfx.draw { mesh = gfx.quad(0, 0, 8, 8), shader = shader }
  end,
}
