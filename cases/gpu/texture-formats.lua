-- Textures of the four formats, nearest (left) and linear (right): sRGB is decoded before filtering, and floats are
-- not clamped.
local function fragment(code)
  return gfx.shader { fragment_code = "#version 450\nin vec2 uv;\nout vec4 result;\n" .. code }
end
-- The bits of a 16-bit float; x must be 0 or a normal number that fits.
local function half(x)
  local bits = string.unpack("<I4", string.pack("<f", x))
  return x == 0 and 0 or bits >> 16 & 0x8000 | ((bits >> 23 & 255) - 112) << 10 | bits >> 13 & 1023
end
local bytes = string.char(255, 0, 40, 255, 0, 200, 128, 128, 60, 128, 255, 40, 188, 255, 0, 200)
local floats, halves = {3, -1, 0.5, 1, -0.5, 2.5, 1.25, 2, 0.125, 0.75, 3, -1, 2, 2, -1, 0.5}, {}
for i, x in ipairs(floats) do halves[i] = half(x) end
local rows = {
  { "rgba8", bytes }, { "srgb8", bytes },
  { "rgba16f", string.pack("<" .. ("I2"):rep(16), table.unpack(halves)) },
  { "rgba32f", string.pack("<" .. ("f"):rep(16), table.unpack(floats)) },
}
local show = fragment [[
uniform sampler2D image;
uniform vec2 range;
void main() {
  vec4 c = (texture(image, uv) - range.x) / (range.y - range.x);
  result = vec4(uv.y < 0.75 ? c.rgb : c.aaa, 1);
}
]]

return {
  size = {96, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    for i, row in ipairs(rows) do
      local texture = gfx.texture { size = {4, 1}, format = row[1], pixels = row[2] }
      local uniforms = { image = texture, range = i > 2 and {-1, 3} or {0, 1} }
      gfx.draw { mesh = gfx.quad(0, i * 16 - 16, 32, 16), shader = show, uniforms = uniforms }
      gfx.draw { mesh = gfx.quad(32, i * 16 - 16, 64, 16), shader = show, uniforms = uniforms,
        sampler = { filter = "linear" } }
    end
  end,
}
