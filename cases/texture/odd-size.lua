-- A 5x3 texture in each wrap mode, nearest above and bilinear below: sizes need not be powers of two.
local case = { size = {120, 64}, texture = {5, 3}, within = 1 }
for row, filter in ipairs {"nearest", "linear"} do
  for column, wrap in ipairs {"repeat", "clamp", "mirror"} do
    local area, sampler = {column * 40 - 40, row * 32 - 32, 39, 31}, { filter = filter, wrap = wrap }
    case[#case + 1] = { area = area, from = {-11, -7}, step = {0.5, 0.5}, sampler = sampler }
  end
end

return require("_patches")(case)
