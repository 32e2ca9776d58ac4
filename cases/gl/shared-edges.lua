-- An additive fan: a crack shows black, a pixel drawn twice shows brighter.

return {
  size = {32, 32},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    local rim = {
      {14.5, 17.5}, {0, 0}, {9.5, 0}, {32, 0}, {32, 17.5}, {32, 32}, {14.5, 32}, {0, 32}, {0, 3.25}, {0, 0},
    }
    gfx.draw { mesh = gfx.mesh { topology = "fan", position = rim }, color = {0.4, 0.4, 0.4}, blend = "add" }
  end,
}
