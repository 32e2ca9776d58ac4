-- An rgba16f target stores the nearest half, with ties to even. Each column is one float, as a shader writes it (top),
-- and as a clear does (bottom); red and green show the two bytes of the half that comes back.
local fragment = require "_fragment"
local halves = {
  { 1 + 2^-11, 0x3c00 }, { 1 + 3 * 2^-11, 0x3c02 }, { 1 + 2^-11 + 2^-23, 0x3c01 }, { -2 + 2^-11, 0xc000 },
  { 65519.99, 0x7bff }, { 65520, 0x7c00 }, { -1e30, 0xfc00 },
  { 2^-25, 0x0000 }, { 2^-25 + 2^-48, 0x0001 }, { 3 * 2^-25, 0x0002 }, { -2^-30, 0x8000 },
  { 2^-14 - 2^-25, 0x0400 }, { 2^-14 - 3 * 2^-25, 0x03fe },
}
local write = fragment "uniform float value;\nvoid main() { result = vec4(0, 0, 0, value); }"
-- Exact in floats, and independent of packHalf2x16, which shares the code under test.
local show = fragment [[
uniform sampler2D image;
void main() {
  float value = texelFetch(image, ivec2(0), 0).a;
  uint word = floatBitsToUint(value), bits = uint(abs(value) * 16777216.0);
  if (abs(value) >= 1.0 / 16384.0) bits = isinf(value) ? 0x7c00u : ((word & 0x7fffffffu) >> 13) - (112u << 10);
  bits |= word >> 16 & 0x8000u;
  result = vec4(bits >> 8, bits & 255u, 128, 255) / 255.0;
}
]]
local target = gfx.target { size = {1, 1}, format = "rgba16f" }

return {
  size = {4 * #halves, 8},
  probes = { { color = function(x)
    local bits = halves[x // 4 + 1][2]
    return bits >> 8, bits & 255, 128
  end } },
  draw = function()
    for i, half in ipairs(halves) do
      gfx.draw_to(target, gfx.draw, { mesh = gfx.quad(0, 0, 1, 1), shader = write, uniforms = { value = half[1] } })
      gfx.draw { mesh = gfx.quad(4 * i - 4, 0, 4, 4), shader = show, uniforms = { image = target } }
      gfx.draw_to(target, gfx.clear, { color = {0, 0, 0, half[1]} })
      gfx.draw { mesh = gfx.quad(4 * i - 4, 4, 4, 4), shader = show, uniforms = { image = target } }
    end
  end,
}
