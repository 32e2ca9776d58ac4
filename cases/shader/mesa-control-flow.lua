-- Loops that end at different times, continue, switch, an early return, and an array indexed per pixel.
local full = gfx.mesh { topology = "strip", position = { {0, 0}, {64, 0}, {0, 64}, {64, 64} },
  uv = { {0, 0}, {1, 0}, {0, 1}, {1, 1} } }
local shader = gfx.shader { fragment_code = [[
#version 450
in vec2 uv;
uniform float time;
out vec4 result;
int steps(int n, out int peak) {
  peak = n;
  for (int count = 0; count < 40; count++) {
    if (n <= 1) return count;
    if (n % 2 == 0) { n /= 2; continue; }
    n = n * 3 + 1;
    peak = max(peak, n);
  }
  return 40;
}
void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  float table[4] = float[](0.2, 0.4, 0.6, 0.8);
  int peak, count = steps(at.x + at.y * 3, peak);
  table[at.y & 3] = time - 1.25;
  switch (at.x % 3) {
    case 0: count += 5;
    case 1: count *= 2; break;
    default: count = 90 - count;
  }
  result = vec4(count / 255.0, float(uint(peak) * 2654435761u >> 24) / 255.0, table[count & 3], 1.0);
}
]] }

return {
  size = {64, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.draw { mesh = full, shader = shader, uniforms = { time = 1.25 } }
  end,
}
