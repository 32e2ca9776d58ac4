-- Depth starts at 1; clearing colour keeps depth, and clearing depth keeps colour.

return {
  size = {32, 8},
  probes = {
    { area = {0, 0, 8, 8}, color = {0, 0, 255} },
    { area = {8, 0, 8, 8}, color = {0, 255, 0} },
    { area = {16, 0, 8, 8}, color = {255, 255, 255} },
    { area = {24, 0, 8, 8}, color = {0, 0, 255} },
  },
  draw = function()
    gfx.draw { mesh = gfx.quad(0, 0, 8, 8, { z = 0.25 }), color = {1, 0, 0}, depth = "less" }
    gfx.clear { color = {0, 0, 1} }
    gfx.draw { mesh = gfx.quad(0, 0, 24, 8, { z = 1 }), color = {0, 1, 0}, depth = "equal" }
    gfx.clear { depth = 0.5 }
    gfx.draw { mesh = gfx.quad(16, 0, 8, 8, { z = 0.75 }), depth = "greater" }
    gfx.draw { mesh = gfx.quad(24, 0, 8, 8, { z = 0.75 }), depth = "less" }
  end,
}
