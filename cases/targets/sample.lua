-- An odd-sized target, sampled the right way up at its own size and enlarged. It starts opaque black.
local target = gfx.target { size = {21, 13} }

return {
  size = {96, 48},
  probes = {
    { at = {4, 4}, color = {255, 0, 0, 255} }, -- its first pixel
    { at = {24, 16}, color = {0, 0, 255, 255} }, -- its last
    { at = {24, 4}, color = {0, 0, 0, 255} }, -- never drawn
    { at = {25, 16}, color = {102, 102, 102, 255} },
    { at = {59, 21}, color = {255, 0, 0, 255} }, -- three times the size: the last of the red
    { at = {60, 22}, color = {0, 0, 255, 255} },
    { at = {0, 0}, color = {102, 102, 102, 255} }, -- nothing drawn to the target reached the picture
  },
  draw = function()
    gfx.clear { color = {0.4, 0.4, 0.4} }
    gfx.draw_to(target, function()
      gfx.draw { mesh = gfx.quad(0, 0, 10, 6), color = {1, 0, 0} }
      gfx.draw { mesh = gfx.quad(10, 6, 50, 50), color = {0, 0, 1} }
    end)
    gfx.draw { mesh = gfx.quad(4, 4, 21, 13), texture = target }
    gfx.draw { mesh = gfx.quad(30, 4, 63, 39), texture = target }
  end,
}
