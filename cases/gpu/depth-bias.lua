-- depth_bias moves the line where a slope meets a level plane: by a constant, by the larger slope, and by both.
local biases = { {}, { constant = 1 << 20 }, { constant = -(1 << 19) }, { slope = 6 }, { slope = -11 },
  { constant = 1 << 20, slope = 3 } }
local function slope(x, y, w, h, depth)
  local position = {}
  for i, p in ipairs { {x, y}, {x, y + h}, {x + w, y}, {x + w, y + h} } do
    position[i] = {p[1], p[2], depth(p[1] - x, p[2] - y)}
  end
  return gfx.mesh { topology = "strip", position = position }
end

return {
  size = {96, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.clear { color = {0.2, 0.2, 0.4}, depth = 0.5 }
    for i, bias in ipairs(biases) do
      gfx.draw { mesh = slope(0, i * 10 - 8, 48, 8, function(x, y) return 0.5 + (x - 24.125 + y / 2) / 256 end),
        color = {1, 0.6, 0.2}, depth = "less", depth_bias = bias }
      gfx.draw { mesh = slope(41 + i * 8, 0, 6, 64, function(x, y) return 0.5 - (y - 32.25 + x * 0.75) / 128 end),
        color = {0.4, 1, 0.6}, depth = "less", depth_bias = bias }
    end
  end,
}
