-- Overlapping triangles of one draw test and write depth in order; of equals, the first stays.
local position, color, nearest = {}, {}, {}
for _ = 1, 1500 do
  local x, y, z, shade = math.random(0, 11), math.random(0, 11), math.random(1, 7) / 8, math.random(0, 255)
  for _, corner in ipairs { {x, y, z}, {x, y + 1.5, z}, {x + 1.5, y, z} } do
    position[#position + 1], color[#color + 1] = corner, {shade / 255, z, 0}
  end
  local best = nearest[y * 12 + x]
  if not best or z < best.z then nearest[y * 12 + x] = { z = z, shade = shade } end
end

return {
  size = {12, 12},
  probes = { { color = function(x, y) return nearest[y * 12 + x].shade, nearest[y * 12 + x].z * 255, 0 end } },
  draw = function() gfx.draw { mesh = gfx.mesh { position = position, color = color }, depth = "less" } end,
}
