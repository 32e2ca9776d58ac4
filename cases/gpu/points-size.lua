-- Points are squares of point_size pixels, 1 by default; sizes are not rounded, and the picture's edge cuts them.

return {
  size = {96, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    local function row(y)
      return gfx.mesh { topology = "points",
        position = { {1.25, y}, {24.75, y + 0.5}, {48.25, y + 0.5}, {70.75, y}, {94.25, y} },
        color = { {1, 0.2, 0.2}, {0.2, 1, 0.2}, {0.2, 0.4, 1}, {1, 1, 0.2}, {1, 1, 1} } }
    end
    gfx.draw { mesh = row(2.25) }
    for i, size in ipairs {2, 3, 5, 8, 13} do gfx.draw { mesh = row(i * i + i * 5 + 2.25), point_size = size } end
    gfx.draw { mesh = gfx.mesh { topology = "points", position = { {12, 12}, {36.5, 12.5}, {60, 12.5}, {82.5, 12} } },
      point_size = 4.6 }
  end,
}
