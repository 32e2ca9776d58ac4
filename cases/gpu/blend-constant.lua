-- The four constant factors and src_alpha_saturate, as source (above) and with a destination factor (below).
local factors = {"constant_color", "one_minus_constant_color", "constant_alpha", "one_minus_constant_alpha",
  "src_alpha_saturate"}
local constant = {0.8, 0.4, 0.2, 0.6}

return {
  size = {96, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    gfx.clear { color = {0.2, 0.6, 0.8, 1} }
    for i = 0, 7 do
      gfx.draw { mesh = gfx.quad(0, i * 8, 96, 8), color = {0.2, 0.6, 0.8 - i % 4 * 0.2, 0.2 + i % 4 * 0.2} }
    end
    for i, factor in ipairs(factors) do
      local function draw(y, blend)
        gfx.draw { mesh = gfx.quad(i * 19 - 17, y, 16, 30), color = {1, 0.8, 0.4, 0.6}, blend = blend }
      end
      draw(1, { source = factor, constant = constant })
      draw(33, { source = factor, destination = factors[(i + 1) % 4 + 1], constant = constant })
    end
  end,
}
