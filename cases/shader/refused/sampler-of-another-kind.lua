-- A texture must be of the kind that its sampler reads.
local code = [[
#version 450
out vec4 result;
uniform samplerCube sky;
void main() { result = texture(sky, gl_FragCoord.xyz); }
]]

return {
  size = {8, 8},
  expect_error = [[uniform 'sky' (samplerCube) needs a texture of kind "cube", not "2d"]],
  draw = function()
    local flat = gfx.texture { size = {1, 1}, pixels = "rgba" }
    gfx.draw { mesh = gfx.quad(0, 0, 8, 8), shader = gfx.shader { fragment_code = code }, uniforms = { sky = flat } }
  end,
}
