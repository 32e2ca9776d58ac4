-- Sampling as exact arithmetic, for cases that lay a texture of random texels over upright rectangles.

---@class Patch
---@field area integer[] x, y, width and height in pixels
---@field from number[] the texel coordinates of the top left corner
---@field step number[] texels to a pixel, across and down
---@field sampler? rastergate.SamplerKeys

---@alias Level { width: integer, height: integer, [integer]: number[] }

local WRAPS = {
  ["repeat"] = function(i, size) return i % size end,
  clamp = function(i, size) return math.max(0, math.min(size - 1, i)) end,
  mirror = function(i, size) return math.min(i % (2 * size), (-1 - i) % (2 * size)) end,
}

---@param a number[]
---@param b number[]
---@param weight number of b
---@return number[]
local function mix(a, b, weight)
  local color = {}
  for i = 1, 3 do color[i] = a[i] + (b[i] - a[i]) * weight end
  return color
end

---@param level Level
---@param sampler rastergate.SamplerKeys
---@param filter? string
---@param s number in texels of this level
---@param t number
---@return number[]
local function sample(level, sampler, filter, s, t)
  local function texel(x, y)
    local column = WRAPS[sampler.wrap_u or sampler.wrap or "repeat"](x // 1, level.width)
    return level[WRAPS[sampler.wrap_v or sampler.wrap or "repeat"](y // 1, level.height) * level.width + column]
  end
  if (filter or sampler.filter) ~= "linear" then return texel(s, t) end
  local x, y = s - 0.5, t - 0.5
  return mix(mix(texel(x, y), texel(x + 1, y), x % 1), mix(texel(x, y + 1), texel(x + 1, y + 1), x % 1), y % 1)
end

---The mip levels from 0, for sides that are powers of two.
---@param base Level
---@return Level[]
local function mip_chain(base)
  local levels, last = { [0] = base }, base
  while last.width > 1 or last.height > 1 do
    local level = { width = math.max(1, last.width // 2), height = math.max(1, last.height // 2) }
    for i = 0, level.width * level.height - 1 do
      level[i] = sample(last, { wrap = "clamp" }, "linear", i % level.width * 2 + 1, i // level.width * 2 + 1)
    end
    levels[#levels + 1], last = level, level
  end
  return levels
end

---@param levels Level[]
---@param patch Patch
---@param x integer
---@param y integer
---@return number[]
local function expected(levels, patch, x, y)
  local sampler, base = patch.sampler or {}, levels[0]
  local s = patch.from[1] + (x + 0.5 - patch.area[1]) * patch.step[1]
  local t = patch.from[2] + (y + 0.5 - patch.area[2]) * patch.step[2]
  local detail = math.log(math.max(math.abs(patch.step[1]), math.abs(patch.step[2])), 2)
  if detail <= 0 then return sample(base, sampler, sampler.mag_filter, s, t) end
  local function from_level(number)
    local level = levels[math.min(number, #levels)]
    return sample(level, sampler, sampler.min_filter, s * level.width / base.width, t * level.height / base.height)
  end
  if sampler.mipmap == "linear" then return mix(from_level(detail // 1), from_level(detail // 1 + 1), detail % 1) end
  return from_level(sampler.mipmap == "nearest" and (detail + 0.5) // 1 or 0)
end

---A scene with a probe on every pixel of each patch. Texels are multiples of 64, so that three rounds of
---averaging four stay whole numbers.
---@param case { size: integer[], texture: integer[], within?: integer, [integer]: Patch }
---@return table
return function(case)
  local base = { width = case.texture[1], height = case.texture[2] }
  local texture = gfx.texture { size = case.texture, pixels = function(x, y)
    base[y * base.width + x] = {math.random(0, 3) * 64, math.random(0, 3) * 64, x * 4 // base.width * 64}
    return table.unpack(base[y * base.width + x])
  end }
  local levels, probes = mip_chain(base), {}
  for i, patch in ipairs(case) do
    local function color(x, y) return table.unpack(expected(levels, patch, x, y)) end
    probes[i] = { area = patch.area, within = case.within, color = color }
  end
  return {
    size = case.size,
    probes = probes,
    draw = function()
      for _, patch in ipairs(case) do
        local x, y, width, height = table.unpack(patch.area)
        local s, t = patch.from[1], patch.from[2]
        local right, bottom = s + width * patch.step[1], t + height * patch.step[2]
        local uv = {s / base.width, t / base.height, right / base.width, bottom / base.height}
        gfx.draw { mesh = gfx.quad(x, y, width, height, { uv = uv }), texture = texture, sampler = patch.sampler }
      end
    end,
  }
end
