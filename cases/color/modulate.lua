-- The colour is the draw's times the vertex's times the texel, rounded once.
local ramp = gfx.texture { size = {256, 1}, pixels = function(x) return x, 255 - x, x, x end }
local tint = {0.5, 1, 1 / 3, 0.75}

return {
  size = {256, 4},
  probes = { { color = function(x) return x * 0.2, (255 - x) * 0.6, x / 3, x * 0.6 end } },
  draw = function()
    local mesh = gfx.quad(0, 0, 256, 2, { color = {tint, tint, tint, tint} })
    gfx.draw { mesh = mesh, texture = ramp, color = {0.4, 0.6, 1, 0.8} }
    gfx.draw { mesh = gfx.quad(0, 2, 256, 2), texture = ramp, color = {0.2, 0.6, 1 / 3, 0.6} }
  end,
}
