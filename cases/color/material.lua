-- A material gives its state to each draw, and the draw's own keys win.
local half = gfx.texture { size = {2, 1}, pixels = "\255\255\255\255\0\0\0\255" }
local glow = gfx.material { texture = half, color = {0.4, 0, 0}, blend = "add" }
local green_glow = gfx.material { material = glow, color = {0, 0.4, 0} }

return {
  size = {24, 4},
  probes = {
    { area = {0, 0, 4, 4}, color = {102, 0, 51} }, { area = {4, 0, 4, 4}, color = {0, 0, 51} },
    { area = {8, 0, 4, 4}, color = {0, 102, 51} }, { area = {16, 0, 4, 4}, color = {0, 102, 0} },
  },
  draw = function()
    gfx.clear { color = {0, 0, 0.2} }
    gfx.draw { mesh = gfx.quad(0, 0, 8, 4), material = glow }
    gfx.draw { mesh = gfx.quad(8, 0, 8, 4), material = green_glow }
    gfx.draw { mesh = gfx.quad(16, 0, 8, 4), material = green_glow, blend = "none" }
  end,
}
