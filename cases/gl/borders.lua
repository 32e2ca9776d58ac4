-- Shapes that only touch the target draw nothing; the last row and column are reachable.

return {
  size = {37, 19},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    local w, h = 37, 19
    for _, at in ipairs { {-10, 0}, {w, 0}, {0, -10}, {0, h}, {w - 1, h - 1}, {-9, -9} } do
      local x, y = at[1], at[2]
      local position = { {x, y}, {x + 10, y}, {x, y + 10}, {x + 10, y + 10} }
      gfx.draw { mesh = gfx.mesh { topology = "strip", position = position } }
    end
  end,
}
