-- Wedges whose far corners lie 2^12 to 2^100 pixels away cover their bands exactly.
local exponents = {12, 15, 16, 20, 23, 24, 31, 32, 60, 100}

return {
  size = {40, 40},
  probes = { { color = function(x) return 0, x >= 7 and 255 or 0, x < 7 and 255 or 0 end } },
  draw = function()
    for band, exponent in ipairs(exponents) do
      local far, scissor = 2 ^ exponent, {0, band * 4 - 4, 40, 4}
      for side, color in pairs { [1] = {0, 1, 0}, [-1] = {0, 0, 1} } do
        local wedge = gfx.mesh { position = { {7, -far}, {7, far}, {side * far, 0} } }
        gfx.draw { mesh = wedge, color = color, scissor = scissor, blend = "add" }
      end
    end
  end,
}
