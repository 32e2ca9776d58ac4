-- A floor that passes behind the eye is clipped, and its colours with it.

return {
  size = {40, 40},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    local floor = gfx.mesh {
      position = { {-100, -1, -10}, {100, -1, -10}, {0, -1, 10} },
      color = { {1, 0, 0}, {0, 1, 0}, {0, 0, 1} },
    }
    gfx.draw { mesh = floor, transform = mat.perspective(math.pi / 2, 1, 1, 100) }
  end,
}
