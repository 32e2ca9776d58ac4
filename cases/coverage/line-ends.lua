-- The ties of the diamond-exit rule: lines along the borders of pixels, and ends on the corners and sides of diamonds.
-- Each line has a cell of 8x8 pixels, and lists the pixels that the rule gives it.
local lines = {
  -- Between two rows or columns, the upper or the left one is drawn. The ends move left, into a diamond.
  { {1, 3, 5, 3}, { {1, 2}, {2, 2}, {3, 2}, {4, 2} } },
  { {3, 1, 3, 5}, { {2, 1}, {2, 2}, {2, 3}, {2, 4} } },
  { {1, 2.5, 5, 2.5}, { {0, 2}, {1, 2}, {2, 2}, {3, 2} } },
  { {5, 2.5, 1, 2.5}, { {4, 2}, {3, 2}, {2, 2}, {1, 2} } },
  -- The top and bottom corners of a diamond are outside it.
  { {2.5, 1, 2.5, 5}, { {2, 1}, {2, 2}, {2, 3}, {2, 4} } },
  { {2.5, 5, 2.5, 1}, { {2, 1}, {2, 2}, {2, 3}, {2, 4} } },
  -- Its two right sides are inside, and its two left sides outside.
  { {1.75, 2.25, 4.75, 2.25}, { {1, 2}, {2, 2}, {3, 2} } },
  { {4.25, 2.75, 1.25, 2.75}, { {3, 2}, {2, 2}, {1, 2} } },
  -- Diagonals that run along the sides of diamonds take those on their left.
  { {1.5, 1, 4.5, 4}, { {1, 1}, {2, 2}, {3, 3} } },
  { {4.5, 1, 1.5, 4}, { {3, 1}, {2, 2}, {1, 3} } },
  -- From centre to centre; and a line that stays within one diamond, one that only leaves it, and one of no length.
  { {1.5, 1.5, 5.5, 3.5}, { {1, 1}, {2, 2}, {3, 2}, {4, 3} } },
  { {2.3, 2.5, 2.7, 2.5}, {} },
  { {2.5, 2.5, 2.9, 2.9}, { {2, 2} } },
  { {2.5, 2.5, 2.5, 2.5}, {} },
  -- Passing between diamonds draws nothing; cutting off one corner draws its pixel.
  { {2.8, 2.8, 3.2, 3.2}, {} },
  { {2.2, 2.9, 2.8, 2.9}, { {2, 2} } },
}

local position, lit = {}, {}
for i, line in ipairs(lines) do
  local x, y, ends = (i - 1) % 8 * 8, (i - 1) // 8 * 8, line[1]
  position[2 * i - 1], position[2 * i] = {x + ends[1], y + ends[2]}, {x + ends[3], y + ends[4]}
  for _, pixel in ipairs(line[2]) do lit[(y + pixel[2]) * 64 + x + pixel[1]] = true end
end

return {
  size = {64, 16},
  probes = { { color = function(x, y) return 0, lit[y * 64 + x] and 204 or 0, 0 end } },
  draw = function()
    gfx.draw { mesh = gfx.mesh { topology = "lines", position = position }, color = {0, 0.8, 0}, blend = "add" }
  end,
}
