-- Corners snap to the nearest 1/256 pixel: an edge less than half a step past a centre lands on it.
local offsets = {-1, -0.25, 0, 0.25, 0.45, 0.55, 0.75, 1} -- in steps

return {
  size = {8, 8},
  probes = { { color = function(x, y)
    local first_column, first_row = offsets[y + 1] < 0.5 and 2 or 3, offsets[x + 1] < 0.5 and 2 or 3
    return x >= first_column and 255 or 0, y >= first_row and 255 or 0, 0
  end } },
  draw = function()
    for i, offset in ipairs(offsets) do
      gfx.draw { mesh = gfx.quad(2.5 + offset / 256, i - 1, 8, 1), color = {1, 0, 0}, blend = "add" }
      gfx.draw { mesh = gfx.quad(i - 1, 2.5 + offset / 256, 1, 8), color = {0, 1, 0}, blend = "add" }
    end
  end,
}
