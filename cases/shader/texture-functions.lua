-- One stripe for each texture function, on a checked texture whose every mipmap is known.
local shader = gfx.shader { fragment_code = [[
#version 450
uniform sampler2D image;
out vec4 result;
vec4 stripe(int row, ivec2 texel) {
  vec2 at = (vec2(texel) + 0.5) / vec2(16, 8);
  switch (row) {
    case 0: return texelFetch(image, texel, 0);
    case 1: return texelFetch(image, texel * 3 - 8, 0);
    case 2: return texelFetchOffset(image, texel / 2, 1, ivec2(-1, 0));
    case 3: return textureLod(image, at, 2.0);
    case 4: return textureGrad(image, at, vec2(2.0 / 16.0, 0), vec2(0));
    case 5: return textureLodOffset(image, at, 0.0, ivec2(3, -1));
    case 6: return textureProjLod(image, vec4(at * 4.0, 0.0, 4.0), 0.0);
    case 7: return vec4(textureGather(image, at + 0.01, 1).xy, textureGather(image, at + 0.01).z, 1);
  }
  return vec4(textureSize(image, texel.x / 4) * 15, textureQueryLevels(image) * 40, 255) / 255.0;
}
void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 biased = texture(image, gl_FragCoord.xy / vec2(64, 32), 3.0);
  result = pixel.y >= 72 ? biased : stripe(pixel.y / 8, ivec2(pixel.x / 4, pixel.y % 8));
}
]] }

---The mean of a square of texels: red and green are ramps, and blue is a check that averages to 100.
---@param x integer
---@param y integer
---@param level integer
---@return number, number, number
local function texel(x, y, level)
  local side = 1 << level
  local middle = (side - 1) / 2
  return (x * side + middle) * 16, (y * side + middle) * 32, level == 0 and (x + y) % 2 * 200 or 100
end

---@param value integer
---@param last integer
---@return integer
local function clamp(value, last)
  return math.min(math.max(value, 0), last)
end

local stripes = {
  function(x, y) return texel(x, y, 0) end,
  function(x, y) return texel(clamp(x * 3 - 8, 15), clamp(y * 3 - 8, 7), 0) end,
  function(x, y) return texel(clamp(x // 2 - 1, 7), y // 2, 1) end,
  function(x, y) return texel(x // 4, y // 4, 2) end,
  function(x, y) return texel(x // 2, y // 2, 1) end,
  function(x, y) return texel((x + 3) % 16, (y - 1) % 8, 0) end,
  function(x, y) return texel(x, y, 0) end,
  function(x, y) return (y + 1) % 8 * 32, (y + 1) % 8 * 32, (x + 1) % 16 * 16 end,
  function(x) return (16 >> x // 4) * 15, (8 >> x // 4) * 15, 200 end,
  function(x) return texel(x // 2, 1, 1) end,
}

return {
  size = {64, 80},
  probes = { { color = function(x, y) return stripes[y // 8 + 1](x // 4, y % 8) end } },
  draw = function()
    local image = gfx.texture { size = {16, 8}, pixels = stripes[1] }
    gfx.draw { mesh = gfx.quad(0, 0, 64, 80), shader = shader, texture = image, sampler = { mipmap = "nearest" } }
  end,
}
