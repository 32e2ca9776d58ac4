-- A target as a texture, a snapshot of the picture, and depth that lasts across passes.
local target = gfx.target { size = {8, 8} }
local triangle = gfx.mesh { position = {{0, 8}, {8, 8}, {4, 0}}, color = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}} }

return {
  size = {32, 32},
  draw = function()
    gfx.clear { color = {0.2, 0.2, 0.3}, depth = 0.75 }
    gfx.draw_to(target, function()
      gfx.clear { color = {1, 1, 1} }
      gfx.draw { mesh = triangle }
    end)
    gfx.draw { mesh = gfx.quad(2, 2, 16, 16, { z = 0.25 }), texture = target, depth = "less" }
    gfx.draw { mesh = gfx.quad(14, 14, 16, 16, { z = 0.5 }), texture = gfx.snapshot(), color = {1, 1, 0.5},
      depth = "less", scissor = {0, 0, 28, 32} }
  end,
}
