-- Scissors at odd offsets, across tiles, partly outside, wholly outside and empty.
local boxes = { {3, 5, 1, 1}, {61, 7, 7, 59}, {-9, 33, 26, 3}, {66, -4, 500, 9}, {9, 9, 0, 20}, {70, 0, 5, 70} }

return {
  size = {70, 70},
  probes = { { color = function(x, y)
    for _, box in ipairs(boxes) do
      if x >= box[1] and x < box[1] + box[3] and y >= box[2] and y < box[2] + box[4] then return 255, 255, 0 end
    end
    return 0, 0, 255
  end } },
  draw = function()
    for _, box in ipairs(boxes) do
      gfx.draw { mesh = gfx.quad(0, 0, 70, 70), color = {1, 1, 0}, scissor = box, depth = "less" }
    end
    -- This shows wherever depth was left alone.
    gfx.draw { mesh = gfx.quad(0, 0, 70, 70, { z = 0.5 }), color = {0, 0, 1}, depth = "less" }
  end,
}
