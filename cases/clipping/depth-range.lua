-- In pixel coordinates too, only z from 0 to 1 is drawn; both ends belong to it.
local slope = gfx.mesh { topology = "strip", position = { {0, 0, -0.5}, {0, 8, -0.5}, {32, 0, 1.5}, {32, 8, 1.5} } }

return {
  size = {32, 12},
  probes = { { color = function(x) return 0, x >= 8 and x < 24 and 255 or 0, 0 end } },
  draw = function()
    gfx.draw { mesh = slope, color = {0, 1, 0} }
    for column, z in ipairs {-0.001, 0, 1, 1.001} do
      gfx.draw { mesh = gfx.quad(column * 8 - 8, 8, 8, 4, { z = z }), color = {0, 1, 0} }
    end
  end,
}
