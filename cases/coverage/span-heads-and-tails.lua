-- Spans of every start and length round the widest vector, on the textured, shaded and depth-tested paths.
local stripes = gfx.texture { size = {64, 1}, pixels = function(x) return 0, 3 + x * 4, 0 end }

---@param y integer
---@return integer start
---@return integer length
local function span(y)
  return y * 7 % 19, y % 36
end

return {
  size = {55, 108},
  probes = { { color = function(x, y)
    local start, length = span(y)
    if x < start or x >= start + length then return 0, 0, 51 end
    return 2 + 4 * (x - start), 3 + x * 4, 255
  end } },
  draw = function()
    for y = 0, 107 do
      local x, length = span(y)
      local dark, red = {0, 0, 0}, {4 * length / 255, 0, 0}
      gfx.draw { mesh = gfx.quad(x, y, length, 1, { color = {dark, red, dark, red} }), depth = "less" }
      local textured = gfx.quad(x, y, length, 1, { uv = {x / 64, 0, (x + length) / 64, 1} })
      gfx.draw { mesh = textured, texture = stripes, blend = "add" }
    end
    local everywhere = gfx.quad(0, 0, 55, 108, { z = 0.5 })
    gfx.draw { mesh = everywhere, color = {0, 0, 0.2}, depth = "less", depth_write = false }
    gfx.draw { mesh = everywhere, color = {0, 0, 1}, depth = "greater", blend = "add" }
  end,
}
