-- Each of the 16 colour masks, without a blend above and with one below.
local masks = {}
for bits = 0, 15 do masks[bits] = ("rgba"):gsub("().", function(i) return bits >> i - 1 & 1 == 0 and "" end) end

return {
  size = {64, 8},
  probes = { { color = function(x, y)
    local color = {}
    for i = 1, 4 do color[i] = x // 4 >> i - 1 & 1 == 0 and 102 or y < 4 and 153 or 255 end
    return table.unpack(color)
  end } },
  draw = function()
    gfx.clear { color = {0.4, 0.4, 0.4, 0.4} }
    for bits, mask in pairs(masks) do
      local grey, sum = {0.6, 0.6, 0.6, 0.6}, { source = "one", destination = "one" }
      gfx.draw { mesh = gfx.quad(bits * 4, 0, 4, 4), color = grey, color_mask = mask }
      gfx.draw { mesh = gfx.quad(bits * 4, 4, 4, 4), color = grey, color_mask = mask, blend = sum }
    end
  end,
}
