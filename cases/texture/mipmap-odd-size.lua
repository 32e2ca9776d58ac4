-- Level sizes round down: 7x5 is followed by 3x2, whose six texels show here, and then by 1x1.
local texture = gfx.texture { size = {7, 5}, pixels = function(x, y) return x * 40, y * 60, 200 end }

return {
  size = {32, 16},
  probes = {
    -- Each is the mean over 7/3 by 5/2 texels: (0 + 40 + 80/3) / (7/3) and (0 + 60 + 120/2) / (5/2) for the first.
    { area = {0, 0, 16, 16}, color = function(x, y) return 120 + (x % 3 - 1) * 640 / 7, 48 + y % 2 * 144, 200 end },
    { area = {16, 0, 16, 16}, color = {120, 120, 200} },
  },
  draw = function()
    local sampler = { mipmap = "nearest" }
    gfx.draw { mesh = gfx.quad(0, 0, 16, 16, { uv = {0, 0, 16 / 3, 8} }), texture = texture, sampler = sampler }
    gfx.draw { mesh = gfx.quad(16, 0, 16, 16, { uv = {0, 0, 64, 64} }), texture = texture, sampler = sampler }
  end,
}
