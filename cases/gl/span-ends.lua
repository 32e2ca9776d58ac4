-- Translucent spans of every short width and offset: each pixel blends once.

return {
  size = {67, 34},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    for row = 0, 33 do
      local x = row * 5 % 17
      local span = { {x, row}, {x + row, row}, {x, row + 1}, {x + row, row + 1} }
      gfx.draw { mesh = gfx.mesh { topology = "strip", position = span }, color = {1, 1, 0, 0.6}, blend = "alpha" }
    end
  end,
}
