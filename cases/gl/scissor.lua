-- The scissor rectangle counts from the top left.
local full = gfx.mesh { topology = "strip", position = { {0, 0}, {16, 0}, {0, 16}, {16, 16} },
  uv = { {0, 0}, {1, 0}, {0, 1}, {1, 1} } }

return {
  size = {16, 16},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.draw { mesh = full, color = {0, 1, 0}, scissor = {2, 1, 4, 3} }
  end,
}
