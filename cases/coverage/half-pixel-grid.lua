-- Small triangles with corners on half pixels, so that most edges meet pixel centres.
local corners = {}
for cell = 0, 143 do
  for _ = 1, 3 do
    corners[#corners + 1] = {cell % 12 * 6 + math.random(0, 12) / 2, cell // 12 * 6 + math.random(0, 12) / 2}
  end
end

return require("_triangles")(72, 72, corners)
