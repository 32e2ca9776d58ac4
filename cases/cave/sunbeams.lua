-- Four sunbeams of two triangles each, animated by a time uniform that is shifted for each beam.
local beams = require("_beams")
local view = require("_view")

local frames = {0, 45, 90}
local dark = {8, 10, 24}

---Adds up what the shader should give for each beam that crosses a pixel.
---@param frame integer
---@param column integer
---@param row integer
---@return table
local function probe(frame, column, row)
  local color = { dark[1], dark[2], dark[3], 255 }
  for _, beam in ipairs(beams.list) do
    local x, y = view.unproject(column, row, beam.z)
    local u, v = (x - beams.slant * y - beam.x) / beam.width + 0.5, 1 - y / beams.height
    if u > 0 and u < 1 and v < 1 then
      local time = view.seconds(frame) + beam.shift
      local streaks = 0.75 + 0.17 * math.sin(9 * u + time) + 0.08 * math.sin(23 * u - 1.7 * time)
      local strength = 4 * u * (1 - u) * streaks * (1 - 0.55 * v) * math.min(12 * (1 - v), 1)
      for i = 1, 3 do
        color[i] = math.min(color[i] + math.floor(255 * beams.tint[i] * strength + 0.5), 255)
      end
    end
  end
  return { frame = frame, at = { column, row }, color = color, within = 1 }
end

local probes = { probe(0, 250, 10) }
for _, frame in ipairs(frames) do
  for _, beam in ipairs(beams.list) do
    local column, row = view.project(beam.x + 3 * beams.slant, 3, beam.z)
    probes[#probes + 1] = probe(frame, math.floor(column), math.floor(row))
  end
end

return {
  size = view.size,
  pixel_aspect = view.pixel_aspect,
  frames = frames,
  probes = probes,
  draw = function(frame)
    gfx.clear { color = { dark[1] / 255, dark[2] / 255, dark[3] / 255 } }
    beams.draw(view.transform, view.seconds(frame))
  end,
}
