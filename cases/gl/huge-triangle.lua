-- Corners far outside the target must not overflow the edge arithmetic.

return {
  size = {64, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    local n = 1048576
    gfx.draw { mesh = gfx.mesh { position = { {-n, -n + 0.5}, {n, n + 0.5}, {-n, n} } } }
  end,
}
