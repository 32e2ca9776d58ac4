-- Colours round to the nearest byte, and values outside 0 to 1 are clamped.

return {
  size = {256, 3},
  probes = { { color = function(x, y)
    if y == 2 then return 255, 0, 128, 255 end
    return x, x, x, x
  end } },
  draw = function()
    for byte = 0, 255 do
      local color = {(byte - 0.49) / 255, byte / 255, (byte + 0.49) / 255, byte / 255}
      gfx.draw { mesh = gfx.quad(byte, 0, 1, 1), color = color }
      gfx.draw { mesh = gfx.quad(byte, 1, 1, 1, { color = {color, color, color, color} }) }
    end
    gfx.draw { mesh = gfx.quad(0, 2, 256, 1), color = {1e30, -1e30, 0.5, 1.5} }
  end,
}
