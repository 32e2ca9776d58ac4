-- Magnified on the left and minified on the right, each with its own filter.
local case = { size = {64, 64}, texture = {32, 32} }
for row, sampler in ipairs { { mag_filter = "linear" }, { min_filter = "linear" } } do
  case[#case + 1] = { area = {0, row * 32 - 32, 32, 32}, from = {0, 0}, step = {0.25, 0.25}, sampler = sampler }
  case[#case + 1] = { area = {32, row * 32 - 32, 32, 32}, from = {0.25, 0.25}, step = {2, 2}, sampler = sampler }
end

return require("_patches")(case)
