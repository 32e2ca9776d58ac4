-- Passes with room to spare.
local square = gfx.mesh { position = {{2, 3}, {4, 3}, {4, 5}, {2, 5}}, topology = "fan" }
return {
  size = {8, 8}, tolerance = { channel = 3, reason = "rounding" },
  draw = function() gfx.draw { mesh = square, color = {6 / 255, 0, 0, 1} } end,
}
