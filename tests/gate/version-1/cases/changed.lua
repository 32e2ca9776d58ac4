-- Its golden is one step darker.
local square = gfx.mesh { position = {{2, 3}, {4, 3}, {4, 5}, {2, 5}}, topology = "fan" }
return {
  size = {8, 8},
  draw = function() gfx.draw { mesh = square, color = {11 / 255, 0, 0, 1} } end,
}
