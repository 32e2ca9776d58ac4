-- Without a transform, x, y and z are divided by w.
local position = { {4, 4, 0.25, 1}, {8, 24, 0.5, 2}, {48, 16, 1, 4}, {6, 6, 0.125, 0.5} }

return {
  size = {16, 16},
  probes = { { color = function(x, y)
    local inside = x >= 4 and x < 12 and y >= 4 and y < 12
    return inside and 255 or 0, 0, inside and 0 or 255
  end } },
  draw = function()
    gfx.draw { mesh = gfx.mesh { topology = "strip", position = position }, color = {1, 0, 0}, depth = "less" }
    gfx.draw { mesh = gfx.quad(0, 0, 16, 16, { z = 0.26 }), color = {0, 0, 1}, depth = "less" }
  end,
}
