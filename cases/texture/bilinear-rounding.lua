-- Bilinear filtering rounds to the nearest byte, and keeps 0 and 255.
local values = {0, 255, 254, 1, 2, 0, 255, 255}
local row = gfx.texture { size = {8, 1}, pixels = function(x) return values[x + 1], 255, 0 end }
local column = gfx.texture { size = {1, 8}, pixels = function(_, y) return values[y + 1], 255, 0 end }

return {
  size = {128, 8},
  probes = { { color = function(x)
    local s = (x + 0.5) / 16 - 0.5
    local left, right = values[s // 1 % 8 + 1], values[(s // 1 + 1) % 8 + 1]
    return left + (right - left) * (s % 1), 255, 0
  end } },
  draw = function()
    gfx.draw { mesh = gfx.quad(0, 0, 128, 4), texture = row, sampler = { filter = "linear" } }
    local turned = gfx.mesh {
      topology = "strip",
      position = { {0, 4}, {0, 8}, {128, 4}, {128, 8} },
      uv = { {0, 0}, {1, 0}, {0, 1}, {1, 1} },
    }
    gfx.draw { mesh = turned, texture = column, sampler = { filter = "linear" } }
  end,
}
