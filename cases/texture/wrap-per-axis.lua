-- Every pair of wrap modes: u by column, v by row.
local case, wraps = { size = {96, 96}, texture = {4, 2} }, {"repeat", "clamp", "mirror"}
for row, v in ipairs(wraps) do
  for column, u in ipairs(wraps) do
    local area = {column * 32 - 32, row * 32 - 32, 31, 31}
    case[#case + 1] = { area = area, from = {-8, -4}, step = {0.5, 0.25}, sampler = { wrap_u = u, wrap_v = v } }
  end
end

return require("_patches")(case)
