-- A compile error in code inside a scene points at the scene's line.
local code = [[
#version 450
out vec4 result;
void main() {
  result = tint;
}
]]

return {
  size = {8, 8},
  expect_error = "compile-error.lua:6: 'tint' : undeclared identifier",
  draw = function()
    local shader = gfx.shader { fragment_code = code }
    gfx.draw { mesh = gfx.quad(0, 0, 8, 8), shader = shader }
  end,
}
