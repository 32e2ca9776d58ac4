-- A Sierpinski carpet cut by a discard inside a loop inside a function. Derivatives still hold beside the holes.
local shader = gfx.shader { fragment_code = [[
#version 450
in vec2 uv;
out vec4 result;
void cut(ivec2 at) {
  while (at != ivec2(0)) {
    if (at % 3 == ivec2(1)) discard;
    at /= 3;
  }
}
void main() {
  vec2 scaled = uv * 81.0;
  cut(ivec2(gl_FragCoord.xy));
  result = vec4(dFdx(scaled.x), dFdy(scaled.y) * 0.8, 0.2, 1.0);
}
]] }

---@param x integer
---@param y integer
---@return integer, integer, integer
local function expected(x, y)
  if x % 3 == 1 and y % 3 == 1 then return 0, 0, 0 end
  if x + y == 0 then return 255, 204, 51 end
  return expected(x // 3, y // 3)
end

return {
  size = {81, 81},
  probes = { { color = expected } },
  draw = function()
    gfx.draw { mesh = gfx.quad(0, 0, 81, 81), shader = shader }
  end,
}
