-- Long triangles far thinner than a pixel, and ones with no area at all.
local corners = { {4.5, 4.5}, {4.5, 4.5}, {4.5, 4.5}, {0.5, 0.5}, {20.5, 20.5}, {40.5, 40.5} }
for i = 0, 23 do
  local from, to, thickness = i * 3 + 0.5, math.random(0, 70) + 0.5, (i % 6 * 30 + 1) / 256
  for _, corner in ipairs { {0.5, from}, {70.5, to}, {70.5, to + thickness} } do
    corners[#corners + 1] = i % 2 == 0 and corner or {corner[2], corner[1]}
  end
end

return require("_triangles")(72, 72, corners)
