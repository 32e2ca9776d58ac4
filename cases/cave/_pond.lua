-- The near pool with nothing around it but flat-coloured pillars, so that its reflection can be worked out.
local pools = require("_pools")
local view = require("_view")

local pond = { shore = -10, sky = {0.1, 0.2, 0.4} }

local pillars = { -- x, width, height, colour
  { -4.6, 1.2, 3.0, {1.0, 0.6, 0.2} },
  { -2.4, 1.0, 4.2, {1.0, 0.9, 0.6} },
  { -0.6, 1.4, 2.2, {0.9, 0.3, 0.3} },
  { 1.6, 1.0, 3.4, {0.4, 0.9, 0.8} },
  { 3.4, 1.2, 1.6, {0.7, 0.6, 1.0} },
}

---The pillars stand on the far shore, where both kinds of reflection are exact.
---@param height_scale number -1 draws them as the water shows them
function pond.draw_pillars(height_scale)
  local transform = view.transform * mat.translate(0, 0, pond.shore) * mat.scale(1, height_scale, 1)
  gfx.clear { color = pond.sky, depth = 1 }
  for _, pillar in ipairs(pillars) do
    gfx.draw { mesh = gfx.quad(pillar[1], 0, pillar[2], pillar[3]), color = pillar[4], transform = transform }
  end
end

---The water that mirrors the point (x, y) above the shore shows `color`, tinted, while no ring crosses it.
---@param x number
---@param y number
---@param color number[]
---@return table
local function probe(x, y, color)
  local column, row = view.project(x, -y, pond.shore)
  local seen = { 0, 0, 0, 255 }
  for i = 1, 3 do
    seen[i] = math.floor(255 * (color[i] * pools.tint[i] + pools.depth_color[i]) + 0.5)
  end
  return { at = { math.floor(column), math.floor(row) }, color = seen, within = 1 }
end

---@param draw_water fun(time: number)
---@return table scene
function pond.scene(draw_water)
  return {
    size = view.size,
    pixel_aspect = view.pixel_aspect,
    frames = {135, 160},
    probes = {
      probe(-4, 0.2, pillars[1][4]),
      probe(-2.9, 0.2, pond.sky),
      probe(4.2, 1.5, pillars[5][4]), -- just below its top
      probe(4.2, 1.7, pond.sky), -- and just above
    },
    draw = function(frame)
      pond.draw_pillars(1)
      draw_water(view.seconds(frame))
      pools.draw_drops(view.seconds(frame))
    end,
  }
end

return pond
