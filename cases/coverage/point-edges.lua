-- A point covers the centres on its left and top edges. It is dropped whole if its own centre is out of view.
-- Each is {x, y, size}, and then the {x, y, width, height} that the rule gives it.
local points = {
  { {4, 4, 1}, {3, 3, 1, 1} },
  { {10.5, 4.5, 2}, {9, 3, 2, 2} },
  { {16.5 + 1 / 256, 4.5 + 1 / 256, 2}, {16, 4, 2, 2} },
  { {22.5, 4.5, 2 + 1 / 128}, {21, 3, 3, 3} },
  { {28.25, 4.25, 1.5}, {27, 3, 2, 2} },
  { {34.1, 4.1, 0.25}, {34, 4, 1, 1} }, -- no point is smaller than a pixel
  { {64, 44, 70}, {29, 9, 51, 39} },    -- across two tiles, and cut by the picture
  { {0, 16, 6}, {0, 13, 3, 6} },        -- on the picture's edge
  { {80, 0, 6}, {77, 0, 3, 3} },
  { {-1 / 256, 26, 6} },
  { {12, 48 + 1 / 256, 6} },
  { {12, 16, 6, -0.01} },
  { {20, 16, 6, 1.01} },
  { {20, 26, 6, 1}, {17, 23, 6, 6} },
}

local function expected(x, y)
  for _, point in ipairs(points) do
    local box = point[2]
    if box and x >= box[1] and x < box[1] + box[3] and y >= box[2] and y < box[2] + box[4] then return 204, 102, 0 end
  end
  return 0, 0, 0
end

return {
  size = {80, 48},
  probes = { { color = expected } },
  draw = function()
    for _, point in ipairs(points) do
      local x, y, size, z = table.unpack(point[1])
      gfx.draw { mesh = gfx.mesh { topology = "points", position = { {x, y, z or 0} } }, point_size = size,
        color = {0.8, 0.4, 0}, blend = "add" }
    end
  end,
}
