-- Vertex colours outside 0 to 1 are clamped after interpolation, not before.
local low, high = {-64 / 255, 448 / 255, 0}, {448 / 255, -64 / 255, 0}

return {
  size = {128, 4},
  probes = { { color = function(x)
    return math.max(0, math.min(255, 4 * x - 62)), math.max(0, math.min(255, 446 - 4 * x)), 0
  end } },
  draw = function() gfx.draw { mesh = gfx.quad(0, 0, 128, 4, { color = {low, high, low, high} }) } end,
}
