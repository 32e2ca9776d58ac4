-- The axis that shrinks most chooses the level, and a flat texture's levels run down to one texel.
local case = { size = {80, 16}, texture = {8, 2} }
for column, step in ipairs { {2, 0.25}, {0.25, 2}, {-4, 0.5}, {0.5, 8}, {1024, 1024} } do
  local sampler = { mipmap = "nearest", filter = "linear" }
  case[column] = { area = {column * 16 - 16, 0, 16, 16}, from = {0, 0}, step = step, sampler = sampler }
end
case.within = 1

return require("_patches")(case)
