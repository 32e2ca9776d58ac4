-- A probe fails.
local square = gfx.mesh { position = {{2, 3}, {4, 3}, {4, 5}, {2, 5}}, topology = "fan" }
return {
  size = {8, 8}, probes = { { at = {2, 3}, color = {8, 0, 0} } },
  draw = function() gfx.draw { mesh = square, color = {9 / 255, 0, 0, 1} } end,
}
