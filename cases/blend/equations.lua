-- Each blend equation; results clamp, and min and max ignore the factors.
local blends = {}
for i, equation in ipairs {"add", "subtract", "reverse_subtract", "min", "max"} do
  blends[i] = { source = "src_alpha", destination = "dst_alpha", equation = equation }
end

return require("_bands")(blends, 4)
