-- Two frames, of which one has no golden.
local square = gfx.mesh { position = {{2, 3}, {4, 3}, {4, 5}, {2, 5}}, topology = "fan" }
return {
  size = {8, 8}, frames = {1, 20},
  draw = function(frame) gfx.draw { mesh = square, color = {frame / 255, 0, 0, 1} } end,
}
