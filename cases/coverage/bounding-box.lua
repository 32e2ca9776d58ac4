-- Triangles that reach one step past a pixel centre keep their first and last row and column.
local corners, step = {}, 1 / 256
for i = 0, 15 do
  local x, y, reach = i % 4 * 17 + 8.5, i // 4 * 17 + 8.5, i % 7 + 1 + step
  for _, way in ipairs { {1, 0}, {-1, 0}, {0, 1}, {0, -1} } do
    local dx, dy = way[1], way[2]
    corners[#corners + 1] = {x + dx * reach, y + dy * reach}
    corners[#corners + 1] = {x + dx / 2 + dy, y + dy / 2 + dx}
    corners[#corners + 1] = {x + dx / 2 - dy, y + dy / 2 - dx}
  end
end

return require("_triangles")(68, 68, corners)
