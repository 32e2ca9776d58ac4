-- Each blend factor on the source.
local blends = { { source = "zero", destination = "one" }, { source = "one", destination = "zero" } }
for _, factor in ipairs {"src_color", "src_alpha", "dst_color", "dst_alpha"} do
  blends[#blends + 1] = { source = factor, destination = "zero" }
  blends[#blends + 1] = { source = "one_minus_" .. factor, destination = "src_alpha" }
end

return require("_bands")(blends, 3)
