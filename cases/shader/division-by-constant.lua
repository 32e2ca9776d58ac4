-- Dividing by a constant rounds once: the low three bytes of 1 to 16 over 3, 7, 10 and 8, a row for each.
-- But for the last probe, a product with the rounded reciprocal would differ in the lowest bit.
local shader = gfx.shader { fragment_code = [[
#version 450
out vec4 color;
void main() {
  float n = gl_FragCoord.x + 0.5;
  vec4 quotients = vec4(n / 3.0, n / 7.0, n / 10.0, n / 8.0);
  color = vec4(unpackUnorm4x8(floatBitsToUint(quotients[int(gl_FragCoord.y)])).rgb, 1.0);
}
]] }

return {
  size = {16, 4},
  probes = {
    { at = {4, 0}, color = {85, 85, 213, 255} }, -- 5 / 3 is 0x3fd55555
    { at = {6, 0}, color = {85, 85, 21, 255} }, -- 7 / 3 is 0x40155555
    { at = {2, 1}, color = {183, 109, 219, 255} }, -- 3 / 7 is 0x3edb6db7
    { at = {5, 1}, color = {183, 109, 91, 255} }, -- 6 / 7 is 0x3f5b6db7
    { at = {8, 2}, color = {102, 102, 102, 255} }, -- 9 / 10 is 0x3f666666
    { at = {12, 2}, color = {102, 102, 166, 255} }, -- 13 / 10 is 0x3fa66666
    { at = {4, 3}, color = {0, 0, 32, 255} }, -- 5 / 8 is 0x3f200000
  },
  draw = function()
    gfx.draw { mesh = gfx.quad(0, 0, 16, 4), shader = shader }
  end,
}
