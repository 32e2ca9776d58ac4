-- Offsets count texels of each level that is read. With repeating textures of 8, 4, 2 and 1 texels, an offset of -8
-- therefore changes nothing, whatever the filters and the level of detail. Each row is one sampler, green where
-- the two reads agree. In the last, an offset of 1 between levels 1 and 2 meets one bright texel in each.
local agree = gfx.shader { fragment_code = [[
#version 450
uniform sampler2D image;
out vec4 result;
void main() {
  float detail = gl_FragCoord.x / 7.0 - 1.0;
  vec2 at = gl_FragCoord.xy / vec2(16.0, 4.0), curved = at * at;
  bool same = textureLodOffset(image, at, detail, ivec2(-8)) == textureLod(image, at, detail) &&
              textureOffset(image, curved, ivec2(-8), 0.25) == texture(image, curved, 0.25);
  result = vec4(!same, same, 0, 1);
}
]] }
local between = gfx.shader { fragment_code = [[
#version 450
uniform sampler2D image;
out vec4 result;
void main() { result = textureLodOffset(image, vec2(0.0625), 1.25, ivec2(1, 0)); }
]] }
local noise = gfx.texture { size = {8, 8}, pixels = function(x, y) return (x * 97 + y * 41) % 256, x * y * 5, 0 end }

local function level(side, bright)
  return ("\0\0\0\255" .. (side > 1 and bright or "")) .. ("\0\0\0\255"):rep(side * side - 2)
end
local steps = gfx.texture {
  size = {8, 8},
  levels = { level(8, "\0\0\200\255"), level(4, "\200\0\0\255"), level(2, "\0\200\0\255"), level(1) },
}

return {
  size = {32, 26},
  probes = { { area = {0, 0, 32, 24}, color = {0, 255, 0} }, { area = {0, 24, 32, 2}, color = {150, 50, 0} } },
  draw = function()
    local y = 0
    for _, mipmap in ipairs { "none", "nearest", "linear" } do
      for _, min_filter in ipairs { "nearest", "linear" } do
        for _, mag_filter in ipairs { "nearest", "linear" } do
          local sampler = { mipmap = mipmap, min_filter = min_filter, mag_filter = mag_filter, wrap = "repeat" }
          gfx.draw { mesh = gfx.quad(0, y, 32, 2), shader = agree, texture = noise, sampler = sampler }
          y = y + 2
        end
      end
    end
    gfx.draw {
      mesh = gfx.quad(0, y, 32, 2), shader = between, texture = steps,
      sampler = { mipmap = "linear", filter = "nearest" },
    }
  end,
}
