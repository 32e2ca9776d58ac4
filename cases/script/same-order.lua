-- Layers drawn in the order of pairs (above) and of a sort with ties (below) always stack alike.
local colors = { amber = {1, 0.6, 0}, blue = {0, 0, 1}, cyan = {0, 1, 1}, dark = {0.2, 0.2, 0.2} }

return {
  size = {16, 8},
  probes = {
    { area = {0, 0, 4, 8}, color = {255, 153, 0} }, { area = {4, 0, 4, 8}, color = {0, 0, 255} },
    { area = {8, 0, 4, 8}, color = {0, 255, 255} }, { area = {12, 0, 4, 8}, color = {51, 51, 51} },
  },
  draw = function()
    local layers = {}
    for _, color in pairs(colors) do
      gfx.draw { mesh = gfx.quad(#layers * 4, 0, 16, 4), color = color }
      layers[#layers + 1] = color
    end
    table.sort(layers, function(a, b) return #a < #b end)
    for i, color in ipairs(layers) do gfx.draw { mesh = gfx.quad(i * 4 - 4, 4, 16, 4), color = color } end
  end,
}
