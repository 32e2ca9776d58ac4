-- Each comparison, in rows, of alpha bytes 121 to 135 against 128.
local ramp = gfx.texture { size = {15, 1}, pixels = function(x) return 0, 255, 0, 121 + x end }
local rows = {"never", "less", "equal", "less_equal", "greater", "not_equal", "greater_equal", "always"}

return {
  size = {15, 16},
  probes = { { color = function(x, y)
    local relation = x < 7 and 1 or x == 7 and 2 or 4 -- the bits of a row's number say which of these pass
    if y // 2 & relation == 0 then return 0, 0, 0, 255 end
    return 0, 255, 0, 121 + x
  end } },
  draw = function()
    for row, compare in ipairs(rows) do
      local test = { compare = compare, reference = 128 / 255 }
      gfx.draw { mesh = gfx.quad(0, row * 2 - 2, 15, 2), texture = ramp, alpha_test = test }
    end
  end,
}
