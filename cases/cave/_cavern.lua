-- The ground, the vault, the dripstones, and the haze at the far end.
local beams = require("_beams")
local shapes = require("_shapes")
local stone = require("_stone")
local view = require("_view")

local ease, noise = shapes.ease, shapes.noise

---1 in the middle of an oval with a ragged edge, and 0 outside it.
---@param x number
---@param z number
---@param oval number[] x and z of the centre, then both radii
---@return number
local function inside(x, z, oval)
  local dx, dz = (x - oval[1]) / oval[3], (z - oval[2]) / oval[4]
  return ease(1.15, 0.7, math.sqrt(dx * dx + dz * dz) + 0.3 * noise(x * 0.9, z * 0.9))
end

local ground = gfx.mesh(shapes.surface(48, 48, function(s, t)
  local z = -3.5 * 8 ^ t
  local x = (2 * s - 1) * z * -0.62
  local basin = math.max(inside(x, z, {0.1, -6.4, 4.1, 2.7}), inside(x, z, {0.2, -24, 5.2, 12}))
  local y = 0.14 + 0.12 * noise(x * 0.8, z * 0.8) + 1.2 * ease(4, 9, math.abs(x)) - 0.45 * basin
  local sun = 0.1
  for _, beam in ipairs(beams.list) do
    sun = sun + 1.5 * inside(x, z, { beam.x, beam.z, beam.width * 0.9, 1.1 })
  end
  return { x, y, z }, { x / 3, z / 3 }, { 0.95, 0.95, 0.95, sun }
end))

-- A tunnel that narrows in ragged ribs, so that the haze shows them one behind another.
local vault = gfx.mesh(shapes.surface(48, 32, function(s, t)
  local angle, z = (1.08 * s - 0.04) * math.pi, -28 + 19 * t
  local rib = noise(s * 7 + 3, z * 0.9)
  local radius = (10.5 - 7.3 * ease(-11, -29, z)) * (1 + 0.34 * rib + 0.13 * noise(s * 24, z * 0.8))
  local shade = 0.85 - 1.1 * rib
  return { -0.85 * radius * math.cos(angle), 1.1 * radius * math.sin(angle), z }, { s * 12, z / 3 },
    { 0.8 * shade, 0.72 * shade, shade, 0.45 }
end))

---A spike that hangs down to `tip` if its length is positive, and stands up to it otherwise.
---@param tip number[]
---@param length number
---@param radius number
---@return userdata
local function dripstone(tip, length, radius)
  return gfx.mesh(shapes.surface(8, 8, function(s, t)
    local along = length > 0 and t or 1 - t
    local girth = radius * (0.45 * along + 0.55 * along ^ 3) * (1 + 0.5 * noise(tip[1] * 7, along * 8 + tip[3]))
    local angle = (2 * s - 1) * math.pi
    return { tip[1] + girth * math.sin(angle), tip[2] + length * along, tip[3] + girth * math.cos(angle) },
      { s, along * length / 2 }, { 0.6, 0.58, 0.72, 0.6 }
  end))
end

local dripstones = {
  dripstone({-0.9, 4.0, -6.6}, 1.4, 0.3), dripstone({1.3, 3.7, -7.2}, 1.9, 0.4), dripstone({1.9, 4.4, -7}, 1, 0.3),
  dripstone({3.2, 3.1, -6.2}, 2.2, 0.55), dripstone({2.6, 4.0, -6.5}, 1.3, 0.35),
  dripstone({-3.25, 1.7, -5.8}, -2.2, 0.7), dripstone({-2.6, 0.7, -5.2}, -1.2, 0.45),
  dripstone({2.85, 1.1, -5.2}, -1.6, 0.6), dripstone({-3.7, 3.7, -6.9}, 1.9, 0.5),
}
for i = 1, 26 do
  local x, z = 11 * shapes.hash(i, 1) - 5.5, -12 - 13 * shapes.hash(i, 2)
  local length = 2.2 + 2.2 * shapes.hash(i, 3)
  dripstones[#dripstones + 1] = dripstone({ x, 9.5 + z * 0.1 - length - x * x * 0.04, z }, length + 6, 2)
  if math.abs(x) > 2.4 and i % 2 == 0 then
    dripstones[#dripstones + 1] = dripstone({ x, length * 0.6, z }, -length * 0.6 - 0.3, 0.6)
  end
end

local cavern = {}

---Daylight beyond the far end: a grey ramp, dithered to a few colours.
---@param shot cave.Shot
local function draw_distance(shot)
  local width, height = table.unpack(view.size)
  local _, water_line = view.project(0, 0, -28)
  local top, bottom = { 0, 0, 0 }, { 1, 1, 1 }
  gfx.clear { color = top, depth = 1 }
  gfx.draw { mesh = gfx.quad(0, water_line, width, (shot.mirrored and 1 or -1) * height / 4.5,
                             { color = { bottom, bottom, top, top } }) }
  gfx.gradient_map { stops = { stone.haze, "#2f7f8a", "#4a9c9c", "#72bcae", "#a4dcc4", "#d8f4dc" }, pattern = 4 }
end

---@param shot cave.Shot
function cavern.draw(shot)
  draw_distance(shot)
  stone.draw(shot, ground, stone.flagstones)
  stone.draw(shot, vault, stone.grain)
  for _, mesh in ipairs(dripstones) do
    stone.draw(shot, mesh, stone.grain)
  end
end

return cavern
