-- Blits turn anticlockwise about their centre: by a quarter at twice the size, by an eighth, and in several strips.
local ramp = rdpq.sprite_load("textures/ramp.png", "RGBA32")
local big = rdpq.sprite_load("textures/big.png", "RGBA16")

-- Corners are rounded down to quarter pixels, so a pixel may take the next texel.
local function turned(centre_x, centre_y, theta, scale)
  return function(x, y)
    local across, down = (x - centre_x) / scale, (y - centre_y) / scale
    local s = 8 + math.cos(theta) * across - math.sin(theta) * down
    local t = 8 + math.sin(theta) * across + math.cos(theta) * down
    if math.min(s, t) > 0.5 and math.max(s, t) < 15.5 then return 16 * s - 8, 16 * t - 8, 128 end
    if math.min(s, t) < -0.5 or math.max(s, t) > 16.5 then return 0, 0, 0 end
  end
end

return {
  size = {144, 64},
  probes = {
    { area = {0, 0, 40, 64}, within = 12, color = turned(20, 32, math.pi / 2, 2) },
    { area = {40, 0, 32, 64}, within = 14, color = turned(56, 32, math.pi / 4, 1) },
  },
  draw = function()
    rdpq.tex_blit(ramp, 20, 32, { cx = 8, cy = 8, scale_x = 2, scale_y = 2, theta = math.pi / 2 })
    rdpq.tex_blit(ramp, 56, 32, { cx = 8, cy = 8, theta = math.pi / 4 })
    rdpq.tex_blit(big, 108, 32, { cx = 50, cy = 37, scale_x = 0.5, scale_y = 0.5, theta = 0.4 })
  end,
}
