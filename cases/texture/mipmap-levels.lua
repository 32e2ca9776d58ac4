-- Each halving of the size reads the next level, a mean of four texels; the nearest level wins in between.
local case = { size = {112, 16}, texture = {64, 64} }
for column, step in ipairs {1, 1.25, 1.75, 2, 4, 7, 8} do
  local area = {column * 16 - 16, 0, 16, 16}
  case[column] = { area = area, from = {0.0625, 0.0625}, step = {step, step}, sampler = { mipmap = "nearest" } }
end

return require("_patches")(case)
