-- Clipping does not bend an affine ramp. Its right end is four times as far away, and half of it is cut off.
-- z / w runs from 0.5 to 1.5 across the picture, so the far plane lies down the middle.
local ramp = gfx.mesh {
  topology = "strip",
  position = { {-1, 1, 0.5, 1}, {-1, -1, 0.5, 1}, {4, 4, 6, 4}, {4, -4, 6, 4} },
  color = { {0, 0, 1}, {0, 1, 1}, {1, 0, 1}, {1, 1, 1} },
}

return {
  size = {64, 32},
  probes = {
    { area = {0, 0, 32, 32}, within = 1, color = function(x, y)
      return 255 * (x + 0.5) / 64, 255 * (y + 0.5) / 32, 255
    end },
    { area = {32, 0, 32, 32}, color = {0, 0, 0} },
  },
  draw = function()
    gfx.draw { mesh = ramp, transform = mat.identity(), interpolation = "affine" }
  end,
}
