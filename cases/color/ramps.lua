-- Vertex colours are interpolated at pixel centres, with no seam on the diagonal.
local mesh = gfx.quad(0, 0, 85, 17, { color = { {0, 0, 1}, {1, 0, 0}, {0, 1, 1}, {1, 1, 0} } })

return {
  size = {85, 17},
  probes = { { within = 1, color = function(x, y) return 3 * (x + 0.5), 15 * (y + 0.5), 255 - 3 * (x + 0.5) end } },
  draw = function() gfx.draw { mesh = mesh } end,
}
