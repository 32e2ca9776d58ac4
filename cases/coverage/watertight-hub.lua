-- 360 triangles meet on a pixel centre; exactly one of them owns it.
local position = { {20.5, 20.5} }
for degree = 0, 360 do
  local angle = math.rad(degree % 360)
  position[#position + 1] = {20.5 + 40 * math.cos(angle), 20.5 + 40 * math.sin(angle)}
end

return {
  size = {41, 41},
  probes = { { area = {0, 0, 41, 41}, color = {153, 153, 0, 255} } },
  draw = function()
    gfx.draw { mesh = gfx.mesh { topology = "fan", position = position }, color = {1, 1, 0, 0.6}, blend = "alpha" }
  end,
}
