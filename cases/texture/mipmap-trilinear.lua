-- Between two levels, a linear mipmap mixes them by the logarithm of the scale.
local case = { size = {96, 16}, texture = {64, 64}, within = 3 }
for column, detail in ipairs {0.25, 0.5, 1, 1.5, 2, 2.75} do
  local area, sampler = {column * 16 - 16, 0, 16, 16}, { filter = "linear", mipmap = "linear" }
  case[column] = { area = area, from = {0, 0}, step = {2 ^ detail, 2 ^ detail}, sampler = sampler }
end

return require("_patches")(case)
