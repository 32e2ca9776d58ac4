-- A floor that starts behind the eye is cut at both planes, and keeps its colours in place.
local floor = gfx.mesh {
  topology = "strip",
  position = { {-40, -1, 4}, {40, -1, 4}, {-40, -1, -12}, {40, -1, -12} },
  color = { {0, 1, 0}, {0, 1, 0}, {1, 0, 0}, {1, 0, 0} },
}

return {
  size = {48, 64},
  probes = { { within = 1, color = function(_, y)
    local distance = 32 / (y + 0.5 - 32)
    if distance < 1.6 or distance > 8 then return 0, 0, 0 end
    local along = (distance + 4) / 16
    return 255 * along, 255 * (1 - along), 0
  end } },
  draw = function() gfx.draw { mesh = floor, transform = mat.perspective(math.pi / 2, 0.75, 1.6, 8) } end,
}
