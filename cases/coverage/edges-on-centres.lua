-- Edges through pixel centres: left and top ones are drawn, right and bottom ones are not.

return {
  size = {16, 8},
  probes = { { color = function(x, y)
    local rows = y >= 1 and y < 6
    local square = rows and x >= 1 and x < 6
    local upper = rows and x >= 9 and x < 14 and x - 9 >= y - 1 -- the diagonal is this half's left edge
    local lower = rows and x >= 9 and x - 9 < y - 1
    return square and 255 or 0, upper and 255 or 0, lower and 255 or 0
  end } },
  draw = function()
    gfx.draw { mesh = gfx.quad(1.5, 1.5, 5, 5), color = {1, 0, 0}, blend = "add" }
    local upper = gfx.mesh { position = { {9.5, 1.5}, {14.5, 1.5}, {14.5, 6.5} } }
    local lower = gfx.mesh { position = { {9.5, 1.5}, {9.5, 6.5}, {14.5, 6.5} } }
    gfx.draw { mesh = upper, color = {0, 1, 0}, blend = "add" }
    gfx.draw { mesh = lower, color = {0, 0, 1}, blend = "add" }
  end,
}
