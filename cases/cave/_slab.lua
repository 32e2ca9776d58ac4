-- An oblique slab of flagstones in just two triangles, so that the way of interpolating shows.
local stone = require("_stone")
local view = require("_view")

local position = { {-9, 0, -17}, {6, 0, -30}, {-2.4, 0, -4.4}, {4.4, 0, -6.4} }
local uv = { {0, 0}, {2, 0}, {0, 3}, {2, 3} }
local color = { {0.2, 0.3, 0.45}, {0.15, 0.4, 0.5}, {1, 0.8, 0.55}, {0.55, 0.75, 0.85} }
local slab = gfx.mesh { topology = "strip", position = position, uv = uv, color = color }

---The weights of three vertices at a pixel's centre, from areas in the picture.
---@param corners integer[]
---@param pixel integer[]
---@param perspective boolean divides each by its distance
---@return number[]
local function weights(corners, pixel, perspective)
  local result, sum = {}, 0
  for i, corner in ipairs(corners) do
    local x1, y1 = view.project(table.unpack(position[corners[i % 3 + 1]]))
    local x2, y2 = view.project(table.unpack(position[corners[(i + 1) % 3 + 1]]))
    local area = (x1 - pixel[1] - 0.5) * (y2 - pixel[2] - 0.5) - (x2 - pixel[1] - 0.5) * (y1 - pixel[2] - 0.5)
    result[i] = perspective and area / -position[corner][3] or area
    sum = sum + result[i]
  end
  return { result[1] / sum, result[2] / sum, result[3] / sum }
end

---@param corners integer[]
---@param pixel integer[]
---@param perspective boolean
---@return table
local function probe(corners, pixel, perspective)
  local w = weights(corners, pixel, perspective)
  local function mix(values, i)
    return w[1] * values[corners[1]][i] + w[2] * values[corners[2]][i] + w[3] * values[corners[3]][i]
  end
  local size = stone.texture_size
  local expected = { stone.flagstone_texel(math.floor(mix(uv, 1) * size) % size, math.floor(mix(uv, 2) * size) % size) }
  for i = 1, 3 do
    expected[i] = math.floor(expected[i] * mix(color, i) + 0.5)
  end
  return { at = pixel, color = expected, within = 1 }
end

---@param interpolation "affine"|"perspective"
---@return table scene
return function(interpolation)
  local perspective = interpolation == "perspective"
  return {
    size = view.size,
    pixel_aspect = view.pixel_aspect,
    probes = {
      probe({1, 2, 3}, {40, 150}, perspective),
      probe({1, 2, 3}, {90, 140}, perspective),
      probe({2, 3, 4}, {120, 190}, perspective),
      probe({2, 3, 4}, {200, 160}, perspective),
    },
    draw = function()
      local black, white = {0, 0, 0}, {1, 1, 1}
      gfx.draw { mesh = gfx.quad(0, 0, 256, 224, { color = { black, black, white, white } }) }
      gfx.gradient_map { stops = { "#070a16", "#10203a", stone.haze, "#10203a", "#070a16" }, pattern = 4 }
      gfx.draw {
        mesh = slab,
        transform = view.transform,
        texture = stone.flagstones.texture,
        interpolation = interpolation,
      }
    end,
  }
end
