-- One unit of constant bias is 2^-24, and a slope of 1 is the larger change of depth from one pixel to the next. Each
-- column passes "equal" only if the bias is just that. Lines and points are biased too.
local function ramp(x, z)
  local position = {}
  for i, at in ipairs { {0, 0}, {0, 16}, {8, 0}, {8, 16} } do
    position[i] = {x + at[1], at[2], z + at[1] / 512 - at[2] / 128}
  end
  return gfx.mesh { topology = "strip", position = position }
end
local function pair(under, over, bias)
  gfx.draw { mesh = under, color = {1, 0, 0}, depth = "always", point_size = 8 }
  gfx.draw { mesh = over, color = {0, 1, 0}, depth = "equal", point_size = 8, depth_bias = bias }
end
local function point(z) return gfx.mesh { topology = "points", position = { {36, 4, z}, {36, 12, z} } } end
local function lines(z)
  local position = {}
  for y = 0, 15 do position[2 * y + 1], position[2 * y + 2] = {40.5, y + 0.5, z}, {48.5, y + 0.5, z + 1 / 8} end
  return gfx.mesh { topology = "lines", position = position }
end

return {
  size = {48, 16},
  probes = { { color = function() return 0, 255, 0 end } },
  draw = function()
    pair(gfx.quad(0, 0, 8, 16, { z = 0.5 + 2 ^ -24 }), gfx.quad(0, 0, 8, 16, { z = 0.5 }), { constant = 1, slope = 9 })
    pair(ramp(8, 0.5 + 2 / 128), ramp(8, 0.5), { slope = 2 })
    pair(ramp(16, 0.25 - 1 / 128), ramp(16, 0.5), { constant = -(1 << 22), slope = -1 })
    pair(gfx.quad(24, 0, 8, 16, { z = 1 }), gfx.quad(24, 0, 8, 16, { z = 0.75 }), { constant = 1 << 24 }) -- kept to 1
    pair(point(0.75), point(0.5), { constant = 1 << 22, slope = 5 })
    pair(lines(0.5 + 1 / 64), lines(0.5), { slope = 1 })
  end,
}
