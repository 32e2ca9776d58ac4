-- A pixel that has left a loop escapes the discards of later turns. Column x takes x turns; row y discards in turn y.
local shader = gfx.shader { fragment_code = [[
#version 450
out vec4 result;
void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  for (int turn = 0; turn < pixel.x; turn++)
    if (turn == pixel.y) discard;
  result = vec4(1.0, 0.6, 0.2, 1.0);
}
]] }

return {
  size = {16, 16},
  probes = { { color = function(x, y)
    if y < x then return 0, 0, 0 end
    return 255, 153, 51
  end } },
  draw = function()
    gfx.draw { mesh = gfx.quad(0, 0, 16, 16), shader = shader }
  end,
}
