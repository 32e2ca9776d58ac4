-- What GLSL leaves undefined has one result here. Each square is green if its result is the documented one.
local claims = {
  "7 / zero == 0 && 7 % zero == 0 && 7u / uint(zero) == 0u",
  "(-2147483647 - one) / -one == -2147483647 - 1",
  "-7 % (one + 2) == -1",
  "one << 33 * one == 2 && -8 >> 32 * one == -8",
  "int(infinity) == 2147483647 && int(-infinity) == -2147483647 - 1 && int(nan) == 0",
  "uint(-1.0 * one) == 0u && uint(infinity) == 0xffffffffu",
  "floatBitsToUint(nan) == 0x7fc00000u && floatBitsToUint(-nan) == 0x7fc00000u",
  "nan != nan && !(nan < 1.0) && !(nan >= 1.0)",
  "min(nan, 2.0) == 2.0 && isnan(max(2.0, nan)) && clamp(nan, 3.0, 4.0) == 3.0",
  "list[-one] == 10 && list[99 * one] == 15 && list[uint(-one)] == 15",
  "vec3(1, 2, 3)[5 * one] == 3.0",
  "unset == 0.0",
  "round(2.5 * one) == 2.0 && round(3.5 * one) == 4.0",
  "pow(-2.0 * one, 2.0) == 4.0",
  "atan(float(zero), float(zero)) == 0.0",
  "asin(2.0 * one) == asin(1.0 * one)",
}

local cases = {}
for i, claim in ipairs(claims) do
  cases[i] = ("case %d: holds = %s; break;"):format(i - 1, claim)
end

local shader = gfx.shader { fragment_code = [[
#version 450
out vec4 result;
void main() {
  ivec2 square = ivec2(gl_FragCoord.xy) / 12;
  int zero = square.x / 8, one = zero + 1, list[6] = int[](10, 11, 12, 13, 14, 15 * one);
  float infinity = 1.0 / zero, nan = infinity - infinity, unset;
  bool holds;
  switch (square.y * 4 + square.x) {
]] .. table.concat(cases, "\n") .. [[
  }
  // A NaN in the output is 0.
  result = vec4(!holds, holds ? 0.6 + 0.2 * (square.x + square.y & 1) : 0.0, nan, 1.0);
}
]] }

return {
  size = {48, 48},
  probes = { { color = function(x, y) return 0, 153 + (x // 12 + y // 12) % 2 * 51, 0 end } },
  draw = function()
    gfx.draw { mesh = gfx.quad(0, 0, 48, 48), shader = shader }
  end,
}
