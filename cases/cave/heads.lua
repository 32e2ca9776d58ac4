-- Two Gouraud-shaded heads, 5,040 triangles in all, under ambient light, the sun and two moving point lights.
local glow = require("_glow")
local heads = require("_heads")
local stone = require("_stone")
local view = require("_view")

local frames = {0, 100, 200}

---@param a number[]
---@param b number[]
---@return number
local function dot(a, b)
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end

---The pixel nearest to a vertex on a smooth part of a face has very nearly that vertex's light.
---@param frame integer
---@param surface table
---@param vertex integer
---@return table
local function probe(frame, surface, vertex)
  local at, normal, paint = surface.position[vertex], surface.normal[vertex], surface.color[vertex]
  local color = { 0, 0, 0, 255 }
  for channel = 1, 3 do
    local light = stone.ambient[channel] + stone.sunlight[channel] * paint[4] * math.max(dot(normal, stone.to_sun), 0)
    for i, wisp in ipairs(stone.wisps(view.seconds(frame))) do
      local toward = { wisp[1] - at[1], wisp[2] - at[2], wisp[3] - at[3] }
      local square = dot(toward, toward)
      light = light + stone.wisp_colors[i][channel] * math.max(dot(normal, toward), 0) / square ^ 0.5 / (1 + square)
    end
    color[channel] = math.min(math.floor(255 * light * paint[channel] + 0.5), 255)
  end
  local column, row = view.project(table.unpack(at))
  return { frame = frame, at = { math.floor(column), math.floor(row) }, color = color, within = 3 }
end

local FOREHEAD, CHEEK = 30 * 37 + 19, 17 * 37 + 11
local probes = {}
for _, frame in ipairs(frames) do
  for _, surface in ipairs(heads.surfaces) do
    probes[#probes + 1] = probe(frame, surface, FOREHEAD)
    probes[#probes + 1] = probe(frame, surface, CHEEK)
  end
end

local polished = gfx.texture { size = {1, 1}, pixels = "\255\255\255\255" }

return {
  size = view.size,
  pixel_aspect = view.pixel_aspect,
  frames = frames,
  probes = probes,
  draw = function(frame)
    local time = view.seconds(frame)
    gfx.clear { color = {0.03, 0.04, 0.09} }
    heads.draw({ time = time }, polished)
    for i, wisp in ipairs(stone.wisps(time)) do
      glow(view.transform, wisp, 0.15, stone.wisp_colors[i])
    end
  end,
}
