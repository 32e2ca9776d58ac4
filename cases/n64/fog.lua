-- Shade alpha fades into the fog colour. Below, a blender follows the fog, and sees an alpha that is not the shade's.
local fog = {40, 80, 240}

local function fogged(x)
  local weight = math.floor(255 * x / 64) // 8
  return (255 * weight + fog[1] * (32 - weight)) // 32, fog[2] * (32 - weight) // 32, fog[3] * (32 - weight) // 32
end

local function band(top)
  local left, right = {1, 0, 0, 0}, {1, 0, 0, 1}
  local function at(x, y, color) return {x, y, table.unpack(color)} end
  rdpq.triangle("SHADE", at(0, top, left), at(64, top, right), at(64, top + 8, right))
  rdpq.triangle("SHADE", at(0, top, left), at(64, top + 8, right), at(0, top + 8, left))
end

return {
  size = {64, 16},
  probes = { { color = fogged } },
  draw = function()
    rdpq.clear({0, 255, 0, 255})
    rdpq.mode_combiner("SHADE")
    rdpq.set_fog_color({fog[1], fog[2], fog[3], 0})
    rdpq.mode_fog("STANDARD")
    band(0)
    rdpq.mode_blender("MULTIPLY")
    band(8)
  end,
}
