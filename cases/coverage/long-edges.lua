-- Edges thousands of pixels long, whose products overflow 32 bits, stay exact to 1/256 pixel.
local step = 1 / 256

return require("_triangles")(64, 64, {
  {-4000, -4000 + step}, {4000, 4000 + step}, {-4000, 4000},
  {-3000.5, 10.5}, {3000.5, 50.5}, {7 + step, -3900},
  {40.5, -3999}, {23.5 + step, 3999}, {3999, 1},
})
