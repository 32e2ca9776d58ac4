-- textures/ramp.png is 16x16, and its texel (i, j) is (16 i, 16 j, 128, 255).
local ramp = {}

---A probe for texel (i, j), read as RGBA32, at pixel (x, y).
---@param x integer
---@param y integer
---@param i integer
---@param j integer
---@return table
function ramp.probe(x, y, i, j)
  return { at = {x, y}, color = {16 * i, 16 * j, 128, 255} }
end

---The same for RGBA16, which keeps five bits of each channel and repeats the top three below them.
---@param x integer
---@param y integer
---@param i integer
---@param j integer
---@return table
function ramp.probe16(x, y, i, j)
  return { at = {x, y}, color = {16 * i + i // 2, 16 * j + j // 2, 132, 255} }
end

return ramp
