-- A mesh drawn again with other state has the same depths, so `equal` passes everywhere.
local white = gfx.texture { size = {1, 1}, pixels = "\255\255\255\255" }
local wall = gfx.quad(-30, -30, 60, 60)

return {
  size = {80, 72},
  probes = { { area = {0, 0, 80, 72}, color = {255, 255, 0} } },
  draw = function()
    local view = mat.perspective(1, 1, 0.1, 99) * mat.translate(0, 0, -3) * mat.rotate_x(0.5) * mat.rotate_y(0.4)
    gfx.draw { mesh = wall, transform = view, color = {1, 0, 0}, depth = "less" }
    gfx.draw { mesh = wall, transform = view, color = {0, 1, 0}, texture = white, blend = "add", depth = "equal" }
  end,
}
