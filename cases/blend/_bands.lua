-- Blending as exact arithmetic, for cases that put one blend in each band of random colours.
local WIDTH = 67

local FACTORS = {
  zero = function() return 0 end,
  one = function() return 255 end,
  src_color = function(source, _, channel) return source[channel] end,
  src_alpha = function(source) return source[4] end,
  dst_color = function(_, destination, channel) return destination[channel] end,
  dst_alpha = function(_, destination) return destination[4] end,
}
for _, name in ipairs {"src_color", "src_alpha", "dst_color", "dst_alpha"} do
  FACTORS["one_minus_" .. name] = function(...) return 255 - FACTORS[name](...) end
end

local SIGNS = { add = {1, 1}, subtract = {1, -1}, reverse_subtract = {-1, 1} }

local NAMED = {
  alpha = { source = "src_alpha", destination = "one_minus_src_alpha", alpha = { source = "one" } },
  premultiplied = { source = "one", destination = "one_minus_src_alpha" },
  add = { source = "src_alpha", destination = "one", alpha = { source = "zero" } },
}

---@param blend string|table as gfx.draw takes it
---@param source integer[]
---@param destination integer[]
---@param channel integer
---@return number
local function blended(blend, source, destination, channel)
  blend = NAMED[blend] or blend
  local own = channel == 4 and blend.alpha or {}
  local equation = own.equation or blend.equation or "add"
  if not SIGNS[equation] then return math[equation](source[channel], destination[channel]) end
  local from = source[channel] * FACTORS[own.source or blend.source](source, destination, channel)
  local onto = destination[channel] * FACTORS[own.destination or blend.destination](source, destination, channel)
  return math.max(0, math.min(255, (SIGNS[equation][1] * from + SIGNS[equation][2] * onto) / 255))
end

---@param height integer
---@return integer[][] colors by y * WIDTH + x, with many bytes at 0 and 255
---@return rastergate.Texture
local function noise(height)
  local colors = {}
  return colors, gfx.texture { size = {WIDTH, height}, pixels = function(x, y)
    local color = {}
    for i = 1, 4 do color[i] = math.max(0, math.min(255, math.random(-20, 275))) end
    colors[y * WIDTH + x] = color
    return table.unpack(color)
  end }
end

---A scene with a probe on every pixel. The last row of each band takes its source from `color`, not a texture.
---@param blends (string|table)[]
---@param rows integer in each band
---@return table
return function(blends, rows)
  local height = #blends * rows
  local sources, source_texture = noise(height)
  local destinations, destination_texture = noise(height)
  local plain = {201, 77, 130, 99}
  return {
    size = {WIDTH, height},
    probes = { { color = function(x, y)
      local source, color = y % rows == rows - 1 and plain or sources[y * WIDTH + x], {}
      for i = 1, 4 do color[i] = blended(blends[y // rows + 1], source, destinations[y * WIDTH + x], i) end
      return table.unpack(color)
    end } },
    draw = function()
      local whole, color = gfx.quad(0, 0, WIDTH, height), {}
      for i, byte in ipairs(plain) do color[i] = byte / 255 end
      gfx.draw { mesh = whole, texture = destination_texture }
      for band, blend in ipairs(blends) do
        local top = (band - 1) * rows
        gfx.draw { mesh = whole, texture = source_texture, blend = blend, scissor = {0, top, WIDTH, rows - 1} }
        gfx.draw { mesh = gfx.quad(0, top + rows - 1, WIDTH, 1), color = color, blend = blend }
      end
    end,
  }
end
