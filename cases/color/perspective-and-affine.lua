-- One ramp whose right end is four times as far away: perspective-correct above, affine below.

return {
  size = {64, 16},
  probes = { { within = 1, color = function(x, y)
    local across = (x + 0.5) / 64
    local along = y < 8 and across / (4 - 3 * across) or across
    return 255 * along, 0, 255 * (1 - along)
  end } },
  draw = function()
    for row, interpolation in ipairs {"perspective", "affine"} do
      local top, bottom = row * 8 - 8, row * 8
      local mesh = gfx.mesh {
        topology = "strip",
        position = { {0, top, 0, 1}, {0, bottom, 0, 1}, {256, top * 4, 0, 4}, {256, bottom * 4, 0, 4} },
        color = { {0, 0, 1}, {0, 0, 1}, {1, 0, 0}, {1, 0, 0} },
      }
      gfx.draw { mesh = mesh, interpolation = interpolation }
    end
  end,
}
