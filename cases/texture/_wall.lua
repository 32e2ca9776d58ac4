-- A checked wall whose right end is three times as far away as its left.
local checks = gfx.texture { size = {8, 8}, pixels = function(x, y) return x * 32, y * 32, (x + y) % 2 * 255 end }
local wall = gfx.mesh {
  topology = "strip",
  position = { {-1, 1, 0, 1}, {-1, -1, 0, 1}, {3, 1, 0, 3}, {3, -1, 0, 3} },
  uv = { {0, 0}, {0, 1}, {1, 0}, {1, 1} },
}

---@param interpolation string
---@param uv_at fun(across: number, down: number): number, number for a point of the picture, all from 0 to 1
---@return table scene
return function(interpolation, uv_at)
  return {
    size = {96, 72},
    probes = { { color = function(x, y)
      local across, down = (x + 0.5) / 96, (y + 0.5) / 72
      if math.abs(down - 0.5) > 0.499 - across / 3 then return end
      local u, v = uv_at(across, down)
      local s, t = u * 8, v * 8
      if math.abs(s % 1 - 0.5) > 0.499 or math.abs(t % 1 - 0.5) > 0.499 then return end -- between two texels
      return s // 1 * 32, t // 1 * 32, (s // 1 + t // 1) % 2 * 255
    end } },
    draw = function()
      gfx.draw { mesh = wall, transform = mat.identity(), texture = checks, interpolation = interpolation }
    end,
  }
end
