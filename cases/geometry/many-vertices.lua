-- Indices past 65,535 reach the right vertices.
local vertices = ("\0"):rep(2 * 69996) .. string.char(2, 2, 2, 6, 6, 2, 6, 6)
local mesh = gfx.mesh {
  position = { bytes = vertices, format = "uint8x2" },
  indices = {69996, 69997, 69998, 69998, 69997, 69999},
}

return {
  size = {8, 8},
  probes = { { color = function(x, y) return 0, x >= 2 and x < 6 and y >= 2 and y < 6 and 255 or 0, 0 end } },
  draw = function() gfx.draw { mesh = mesh, color = {0, 1, 0} } end,
}
