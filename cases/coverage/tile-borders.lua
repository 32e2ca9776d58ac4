-- Large triangles across tile borders and past every side of a picture of odd size.
local corners = {
  {63.5, 0}, {64.5, 131}, {60, 70}, {0, 63.5}, {139, 64.5}, {70, 66}, {64, 64}, {128, 64}, {128, 128},
}
for _ = 1, 15 do
  corners[#corners + 1] = {math.random(-40 * 256, 180 * 256) / 256, math.random(-40 * 256, 170 * 256) / 256}
end

return require("_triangles")(139, 131, corners)
