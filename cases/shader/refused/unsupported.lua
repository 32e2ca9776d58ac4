-- A feature that is not supported is named, with its line.
local code = [[
#version 450
out vec4 result;
uniform samplerCubeArray sky;
void main() { result = texture(sky, gl_FragCoord); }
]]

return {
  size = {8, 8},
  expect_error = "unsupported.lua:6: unsupported GLSL feature: samplers of integers,",
  draw = function()
    local shader = gfx.shader { fragment_code = code }
    gfx.draw { mesh = gfx.quad(0, 0, 8, 8), shader = shader }
  end,
}
