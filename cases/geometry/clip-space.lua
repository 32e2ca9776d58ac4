-- With a transform, x runs right and y up from -1 to 1, and the right-hand matrix applies first.

return {
  size = {32, 16},
  probes = { { color = function(x, y)
    return x >= 16 and y < 8 and 255 or 0, x >= 4 and x < 8 and y >= 8 and y < 12 and 255 or 0, 0
  end } },
  draw = function()
    local unit = gfx.quad(0, 0, 1, 1, { z = 0.5 })
    gfx.draw { mesh = unit, transform = mat.identity(), color = {1, 0, 0} }
    local placed = mat.translate(-0.5, -0.5, 0) * mat.rotate_z(math.pi / 2) * mat.scale(0.5, 0.25, 1)
    gfx.draw { mesh = unit, transform = placed, color = {0, 1, 0} }
  end,
}
