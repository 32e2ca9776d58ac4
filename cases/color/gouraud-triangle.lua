-- A slanted triangle with a primary colour at each corner shows its barycentric weights.
local a, b, c = {70.25, 3.5}, {5.5, 30.75}, {90, 77.125}

---Twice the signed area of the triangle from (x, y) to p and q.
---@param x number
---@param y number
---@param p number[]
---@param q number[]
---@return number
local function area(x, y, p, q)
  return (p[1] - x) * (q[2] - y) - (p[2] - y) * (q[1] - x)
end

return {
  size = {96, 80},
  probes = { { color = function(column, row)
    local x, y, scale = column + 0.5, row + 0.5, 255 / area(a[1], a[2], b, c)
    local weights = {area(x, y, b, c) * scale, area(x, y, c, a) * scale, area(x, y, a, b) * scale}
    for _, weight in ipairs(weights) do
      if weight <= 0 or math.abs(weight % 1 - 0.5) < 0.01 then return end -- outside, or too close to call
    end
    return table.unpack(weights)
  end } },
  draw = function()
    gfx.draw { mesh = gfx.mesh { position = {a, b, c}, color = { {1, 0, 0}, {0, 1, 0}, {0, 0, 1} } } }
  end,
}
