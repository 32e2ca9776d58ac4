-- gl_FrontFacing (green or red) and gl_FragCoord.w (blue) on a quad and its mirror image, which is further away.
local shader = gfx.shader { fragment_code = [[
#version 300 es
precision mediump float;
out vec4 result;
void main() { result = vec4(gl_FrontFacing ? vec2(0, 1) : vec2(1, 0), gl_FragCoord.w * 0.8, 1.0); }
]] }

---@param x number
---@param w number
---@return rastergate.Mesh
local function half(x, w)
  return gfx.mesh { topology = "fan", position = { {0, w, 0, w}, {x * w, w, 0, w}, {x * w, -w, 0, w}, {0, -w, 0, w} } }
end

return {
  size = {64, 32},
  probes = {
    { area = {0, 0, 32, 32}, color = {0, 255, 204} },
    { area = {32, 0, 32, 32}, color = {255, 0, 51} },
  },
  draw = function()
    gfx.draw { mesh = half(-1, 1), transform = mat.identity(), shader = shader }
    gfx.draw { mesh = half(1, 4), transform = mat.identity(), shader = shader }
  end,
}
