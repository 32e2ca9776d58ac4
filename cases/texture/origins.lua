-- A PNG file with v = 0 at its top (left) and at its bottom (right).

return {
  size = {16, 8},
  probes = {
    { area = {0, 0, 4, 4}, color = {255, 0, 0} }, { area = {4, 0, 4, 4}, color = {0, 255, 0} },
    { area = {0, 4, 4, 4}, color = {0, 0, 255} }, { area = {4, 4, 4, 4}, color = {255, 255, 255, 128} },
    { area = {8, 0, 4, 4}, color = {0, 0, 255} }, { area = {12, 4, 4, 4}, color = {0, 255, 0} },
  },
  draw = function()
    gfx.draw { mesh = gfx.quad(0, 0, 8, 8), texture = gfx.texture("corners.png") }
    gfx.draw { mesh = gfx.quad(8, 0, 8, 8), texture = gfx.texture { path = "corners.png", origin = "bottom_left" } }
  end,
}
