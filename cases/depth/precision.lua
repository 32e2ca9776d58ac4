-- Depth tells neighbouring 32-bit floats apart, from near 0 to near 1.
local depths = {2 ^ -100, 2 ^ -20, 0.25, 0.5, 1 - 2 ^ -23}

return {
  size = {40, 8},
  probes = { { area = {0, 0, 40, 8}, color = {0, 255, 0} } },
  draw = function()
    for column, z in ipairs(depths) do
      local behind = string.unpack("<f", string.pack("<I4", string.unpack("<I4", string.pack("<f", z)) + 1))
      for layer, depth in ipairs {behind, z, behind} do
        local color = layer == 2 and {0, 1, 0} or {1, 0, 0}
        gfx.draw { mesh = gfx.quad(column * 8 - 8, 0, 8, 8, { z = depth }), color = color, depth = "less" }
      end
    end
  end,
}
