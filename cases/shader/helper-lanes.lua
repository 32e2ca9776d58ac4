-- Pixels beside a triangle run its loops too, so derivatives of a loop's result hold along every edge.
local shader = gfx.shader { fragment_code = [[
#version 450
uniform int turns;
out vec4 result;
void main() {
  vec2 sum = vec2(0.0);
  for (int turn = 0; turn < turns; turn++) sum += gl_FragCoord.xy;
  result = vec4(dFdx(sum.x) * 0.2, dFdy(sum.y) * 0.2, 1.0, 1.0);
}
]] }

return {
  size = {16, 16},
  probes = { { color = function(x, y)
    if math.min(x, y) < 1 or math.max(x, y) > 14 then return 0, 0, 0 end
    return 153, 153, 255
  end } },
  draw = function()
    gfx.draw { mesh = gfx.quad(1, 1, 14, 14), shader = shader, uniforms = { turns = 3 } }
  end,
}
