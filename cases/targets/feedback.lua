-- A target that samples itself reads what it held before the draw: each round doubles a row of dots.
local target = gfx.target { size = {128, 16} }

return {
  size = {128, 16},
  probes = {
    { at = {4, 8}, color = {250, 250, 250, 255} },
    { at = {20, 8}, color = {100, 250, 250, 255} }, -- copied in the first round
    { at = {36, 8}, color = {250, 100, 250, 255} }, -- in the second
    { at = {116, 8}, color = {100, 100, 100, 255} }, -- in all three
    { at = {124, 8}, color = {0, 0, 0, 255} },
  },
  draw = function()
    gfx.draw_to(target, function()
      gfx.draw { mesh = gfx.quad(2, 3, 10, 10), color = {250 / 255, 250 / 255, 250 / 255} }
      for round, tint in ipairs { {0.4, 1, 1}, {1, 0.4, 1}, {1, 1, 0.4} } do
        gfx.draw { mesh = gfx.quad(8 << round, 0, 128, 16), texture = target, color = tint }
      end
    end)
    gfx.draw { mesh = gfx.quad(0, 0, 128, 16), texture = target }
  end,
}
