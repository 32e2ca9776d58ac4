-- A discarded fragment leaves the depth buffer alone, so the far quad shows through.
local full = gfx.mesh { topology = "strip", position = { {0, 0}, {64, 0}, {0, 64}, {64, 64} },
  uv = { {0, 0}, {1, 0}, {0, 1}, {1, 1} } }
local shader = gfx.shader { fragment_code = [[
#version 450
in vec2 uv;
uniform float time;
out vec4 result;
void main() {
  if (((int(gl_FragCoord.x) ^ int(gl_FragCoord.y)) & 8) == 0) discard;
  result = vec4(time, 0.0, 0.0, 1.0);
}
]] }

return {
  size = {64, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.draw { mesh = full, shader = shader, uniforms = { time = 1 }, depth = "less" }
    gfx.draw { mesh = full, transform = mat.translate(-1, -1, 0.5), color = {0, 1, 0}, depth = "less" }
  end,
}
