-- A product is rounded before anything is added to it. Each column is green if its expression was not fused.
-- With x = 1 + k / 4096 and k odd, x * x needs 25 bits, so rounding changes it by 2^-24. A fused
-- multiply-add keeps that bit and leaves it behind when the rounded square is taken away.
local claims = {
  "x * x + minus_square == 0.0",
  "x * x - square == 0.0",
  "square - x * x == 0.0",
  "fma(x, x, minus_square) == 0.0",
  "dot(vec2(x, -x), vec2(x, same)) == 0.0",
}

local columns = {}
for i, claim in ipairs(claims) do
  -- Each claim has its own x, so that no product is shared and every one could be fused.
  columns[i] = ("case %d: { VALUES(%d) holds = %s; break; }"):format(i - 1, i, claim)
end

local shader = gfx.shader { fragment_code = [[
#version 450
#define VALUES(i) int k = 2 * (pixel.y + 16 * i) + 1, n = 4096 + k; \
  float x = float(n) / 4096.0, same = 1.0 + float(k) / 4096.0; \
  float square = float(n * n) / 16777216.0, minus_square = float(-n * n) / 16777216.0;
out vec4 result;
void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  bool holds = false;
  switch (pixel.x / 4) {
]] .. table.concat(columns, "\n") .. [[
  }
  result = vec4(!holds, holds ? 0.6 + 0.2 * (pixel.x / 4 & 1) : 0.0, 0.0, 1.0);
}
]] }

return {
  size = {4 * #claims, 16},
  probes = { { color = function(x) return 0, 153 + x // 4 % 2 * 51, 0 end } },
  draw = function()
    gfx.draw { mesh = gfx.quad(0, 0, 4 * #claims, 16), shader = shader }
  end,
}
