-- A target drawn into again keeps its colour, alpha and depth; draws that sampled it before do not change.
local target = gfx.target { size = {32, 32} }

return {
  size = {64, 32},
  probes = {
    { at = {24, 16}, color = {0, 0, 102, 255} }, -- the first time: only red over the clear's 0.4 of blue
    { at = {12, 16}, color = {255, 0, 0, 255} },
    { at = {44, 16}, color = {255, 0, 0, 255} }, -- the second time, the stored depth hides the green
    { at = {56, 16}, color = {0, 255, 0, 255} }, -- which the picture's depth of 0 does not
    { at = {56, 2}, color = {0, 0, 102, 255} },
  },
  draw = function()
    gfx.clear { depth = 0 }
    gfx.draw_to(target, function()
      gfx.clear { color = {0, 0, 1, 0.4} }
      gfx.draw { mesh = gfx.quad(4, 4, 12, 24, { z = 0.25 }), color = {1, 0, 0}, depth = "less" }
    end)
    gfx.draw { mesh = gfx.quad(0, 0, 32, 32), texture = target, blend = "alpha" }
    gfx.draw_to(target, function()
      gfx.draw { mesh = gfx.quad(0, 12, 32, 8, { z = 0.5 }), color = {0, 1, 0}, depth = "less" }
    end)
    gfx.draw { mesh = gfx.quad(32, 0, 32, 32), texture = target, blend = "alpha" }
  end,
}
