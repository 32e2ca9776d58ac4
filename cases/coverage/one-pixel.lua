-- A picture of one pixel is covered by what holds its centre, and by nothing else.

return {
  size = {1, 1},
  probes = { { at = {0, 0}, color = {0, 255, 0} } },
  draw = function()
    gfx.draw { mesh = gfx.quad(0.4, 0.4, 0.2, 0.2), color = {0, 1, 0} }
    gfx.draw { mesh = gfx.quad(0.6, 0, 5, 5), color = {1, 0, 0} }
    gfx.draw { mesh = gfx.quad(-5, -5, 9, 5.5), color = {1, 0, 0} }
  end,
}
