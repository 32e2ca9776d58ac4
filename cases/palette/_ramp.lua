-- Inputs whose bytes are known exactly.
local ramp = {}

local greys = gfx.texture { size = {256, 1}, pixels = function(x) return x, x, x, 255 end }

---Draws a band in which column x has the grey x, and returns the band as a scissor.
---@param top integer
---@param height integer
---@return integer[]
function ramp.band(top, height)
  gfx.draw { mesh = gfx.quad(0, top, 256, height), texture = greys }
  return { 0, top, 256, height }
end

---Draws 256 x 64 pixels in which (x, y) has the colour (x, 4 y, 255 - x).
function ramp.colors()
  local colors = gfx.texture { size = {256, 64}, pixels = function(x, y) return x, 4 * y, 255 - x, 255 end }
  gfx.draw { mesh = gfx.quad(0, 0, 256, 64), texture = colors }
end

return ramp
