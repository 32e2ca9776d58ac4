-- Translucent triangles of one draw blend in order, rounding each time, even when they share a batch.
local position, color, expected = {}, {}, {}
for pixel = 0, 63 do expected[pixel] = 0 end
for _ = 1, 900 do
  local x, y, red = math.random(0, 7), math.random(0, 7), math.random(0, 255)
  for _, corner in ipairs { {x, y}, {x, y + 1.5}, {x + 1.5, y} } do
    position[#position + 1], color[#color + 1] = corner, {red / 255, 0, 0, 0.4}
  end
  expected[y * 8 + x] = (red * 102 + expected[y * 8 + x] * 153 + 127) // 255
end

return {
  size = {8, 8},
  probes = { { color = function(x, y) return expected[y * 8 + x], 0, 0 end } },
  draw = function() gfx.draw { mesh = gfx.mesh { position = position, color = color }, blend = "alpha" } end,
}
