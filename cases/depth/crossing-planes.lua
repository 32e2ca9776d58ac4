-- Depth is linear on the screen whatever w is: three planes meet along straight lines.
local planes = {
  { color = {1, 0, 0}, z = function(x) return x / 64 end },
  { color = {0, 1, 0}, z = function(_, y) return (y + 0.25) / 65 end },
  { color = {0, 0, 1}, z = function(x, y) return 0.9 - (x + y) / 150 end },
}

return {
  size = {64, 64},
  probes = { { color = function(x, y)
    local order = {table.unpack(planes)}
    table.sort(order, function(a, b) return a.z(x + 0.5, y + 0.5) < b.z(x + 0.5, y + 0.5) end)
    if order[2].z(x + 0.5, y + 0.5) - order[1].z(x + 0.5, y + 0.5) < 1e-5 then return end
    return order[1].color[1] * 255, order[1].color[2] * 255, order[1].color[3] * 255
  end } },
  draw = function()
    for _, plane in ipairs(planes) do
      local position = {}
      for corner = 0, 3 do
        local x, y, w = (corner & 1) * 64, (corner >> 1) * 64, 2 ^ corner
        position[corner + 1] = {x * w, y * w, plane.z(x, y) * w, w}
      end
      gfx.draw { mesh = gfx.mesh { topology = "strip", position = position }, color = plane.color, depth = "less" }
    end
  end,
}
