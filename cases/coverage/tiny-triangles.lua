-- Thousands of triangles of a pixel or less in one draw, many of them on the same pixels.
local corners = {}
for _ = 1, 3000 do
  local x, y = math.random(-1, 23), math.random(-1, 23)
  for _ = 1, 3 do corners[#corners + 1] = {x + math.random(0, 512) / 256, y + math.random(0, 512) / 256} end
end

return require("_triangles")(24, 24, corners)
