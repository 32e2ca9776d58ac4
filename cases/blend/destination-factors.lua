-- Each blend factor on the destination.
local blends = { { source = "zero", destination = "zero" }, { source = "one", destination = "one" } }
for _, factor in ipairs {"dst_alpha", "dst_color", "src_alpha", "src_color"} do
  blends[#blends + 1] = { source = "zero", destination = "one_minus_" .. factor }
  blends[#blends + 1] = { source = "dst_color", destination = factor }
end

return require("_bands")(blends, 3)
