-- A red square on blue that moves right by a pixel.
local x = 4 + require("_version")
local square = gfx.mesh { position = { {x, 4}, {x + 8, 4}, {x, 12}, {x + 8, 12} }, topology = "strip" }

return {
  size = {16, 16},
  pixel_aspect = {2, 1},
  draw = function()
    gfx.clear { color = {0, 0, 1} }
    gfx.draw { mesh = square, color = {1, 0, 0} }
  end,
}
