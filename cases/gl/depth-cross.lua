-- Two planes that pass through each other, and a back face that is culled.

return {
  size = {64, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    local function plane(left, right, color)
      local position = { {4, 8, left}, {4, 56, left}, {60, 8, right}, {60, 56, right} }
      local mesh = gfx.mesh { topology = "strip", position = position }
      gfx.draw { mesh = mesh, color = color, depth = "less", cull = "back" }
    end
    plane(0.2, 0.8, {1, 0, 0})
    plane(0.8, 0.2, {0, 0, 1})
    gfx.draw { mesh = gfx.mesh { position = { {0, 0}, {64, 0}, {0, 64} } }, cull = "back" }
  end,
}
