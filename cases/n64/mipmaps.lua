-- A sprite's mipmaps at one, two and three texels a pixel; the last mixes two levels, or below takes the nearer one.
local ramp = rdpq.sprite_load("textures/ramp.png", "RGBA32", "BOX")

-- Each level holds the means of the one before.
local function texel(level, coordinate)
  local side = 1 << level
  return 16 * side * math.min(coordinate // side, 16 // side - 1) + 8 * (side - 1)
end

local function channel(pixel, scale, mixes)
  local first = texel(math.min(scale - 1, 1), pixel * scale)
  return scale == 3 and mixes and (first + texel(2, pixel * scale) + 1) // 2 or first
end

local function row(top)
  for scale = 1, 3 do
    local left, far = 16 * scale - 16, 16 * scale
    rdpq.triangle("TEX", {left, top, 0, 0, 1}, {left + 16, top, far, 0, 1}, {left + 16, top + 16, far, far, 1})
    rdpq.triangle("TEX", {left, top, 0, 0, 1}, {left + 16, top + 16, far, far, 1}, {left, top + 16, 0, far, 1})
  end
end

return {
  size = {48, 32},
  probes = { { color = function(x, y)
    return channel(x % 16, x // 16 + 1, y < 16), channel(y % 16, x // 16 + 1, y < 16), 128
  end } },
  draw = function()
    rdpq.sprite_upload(0, ramp)
    row(0)
    rdpq.mode_mipmap("NEAREST", 3)
    row(16)
  end,
}
