-- A draw with no shader reaches a float target unrounded and unclamped, its triangles blend in order, and a masked
-- channel stays. The target is then drawn at an eighth of its brightness.
local texel = gfx.texture { size = {1, 1}, pixels = "\51\102\255\255" }
local sum = { source = "one", destination = "one" }
local hundred = {}
for i = 0, 599 do hundred[i + 1] = ({ {8, 0}, {8, 8}, {16, 0}, {16, 0}, {8, 8}, {16, 8} })[i % 6 + 1] end
local target = gfx.target { size = {32, 8}, format = "rgba32f" }

return {
  size = {32, 8},
  probes = {
    { area = {0, 0, 8, 8}, color = {51, 102, 0} },     -- (0.2, 0.4, 1) x (8, 8, -1) / 8
    { area = {8, 0, 8, 8}, color = {3, 32, 159} },     -- 100 x (0.001, 0.01, 0.05) / 8 x 255 = 3.2, 31.9, 159.4
    { area = {16, 0, 8, 8}, color = {191, 32, 191} },  -- (6, 1, 6) / 8 x 255 = 191.25, 31.9
    { area = {24, 0, 8, 8}, color = {0, 0, 0} },
  },
  draw = function()
    gfx.draw_to(target, function()
      gfx.draw { mesh = gfx.quad(0, 0, 8, 8), texture = texel, color = {8, 8, -1} }
      gfx.draw { mesh = gfx.mesh { position = hundred }, color = {0.001, 0.01, 0.05}, blend = sum }
      gfx.draw { mesh = gfx.quad(16, 0, 8, 8), color = {1, 1, 1} }
      gfx.draw { mesh = gfx.quad(16, 0, 8, 8), color = {6, 6, 6}, color_mask = "rb" }
      gfx.draw { mesh = gfx.quad(24, 0, 8, 8), color = {8, 8, 8, 0.4}, alpha_test = { reference = 0.5 } }
    end)
    gfx.draw { mesh = gfx.quad(0, 0, 32, 8), texture = target, color = {1 / 8, 1 / 8, 1 / 8} }
  end,
}
