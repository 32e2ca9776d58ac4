-- Coordinates a thousand repeats from the origin still find the right texel.
local case = { size = {72, 48}, texture = {6, 8} }
for row, distance in ipairs {6001, -6001} do
  for column, wrap in ipairs {"repeat", "clamp", "mirror"} do
    local area = {column * 24 - 24, row * 24 - 24, 23, 23}
    case[#case + 1] = { area = area, from = {distance, distance}, step = {0.5, 0.5}, sampler = { wrap = wrap } }
  end
end

return require("_patches")(case)
