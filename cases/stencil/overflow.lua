-- Three layers of one draw count up or down from each of the 256 values: increment and decrement stop at the ends,
-- and the other two wrap. Under a write mask, the action still sees all 8 bits.
local show = require "_show"
local function thrice(step) return function(value) return step(step(step(value))) end end
local rows = {
  { { pass = "increment" }, function(value) return math.min(value + 3, 255) end },
  { { pass = "decrement" }, function(value) return math.max(value - 3, 0) end },
  { { pass = "increment_wrap" }, function(value) return (value + 3) % 256 end },
  { { pass = "decrement_wrap" }, function(value) return (value - 3) % 256 end },
  { { pass = "increment", write_mask = 0x0f }, thrice(function(v) return v & 0xf0 | math.min(v + 1, 255) & 0x0f end) },
  { { pass = "decrement", write_mask = 0xf0 }, thrice(function(v) return v & 0x0f | math.max(v - 1, 0) & 0xf0 end) },
}

return {
  size = {256, 4 * #rows},
  probes = { { color = function(x, y) return rows[y // 4 + 1][2](x), 0, 51 end } },
  draw = function()
    for x = 0, 255 do
      gfx.draw { mesh = gfx.quad(x, 0, 1, 4 * #rows), stencil = { reference = x, pass = "replace" } }
    end
    for i, row in ipairs(rows) do
      local corners = { {0, 4 * i - 4}, {0, 4 * i}, {256, 4 * i - 4}, {256, 4 * i} }
      local indices = {0, 1, 2, 2, 1, 3, 0, 1, 2, 2, 1, 3, 0, 1, 2, 2, 1, 3}
      gfx.draw { mesh = gfx.mesh { position = corners, indices = indices }, stencil = row[1] }
    end
    show()
  end,
}
