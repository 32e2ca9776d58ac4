-- Derivatives hold on both sides of the quad's diagonal.
local full = gfx.mesh { topology = "strip", position = { {0, 0}, {64, 0}, {0, 64}, {64, 64} },
  uv = { {0, 0}, {1, 0}, {0, 1}, {1, 1} } }
local shader = gfx.shader { fragment_code = [[
#version 450
in vec2 uv;
uniform float time;
out vec4 result;
void main() {
  vec2 p = uv * vec2(20.0, 40.0) * time;
  result = vec4(dFdx(p.x), dFdy(p.y), fwidth(p.x + p.y) * 0.5, 1.0);
}
]] }

return {
  size = {64, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.draw { mesh = full, shader = shader, uniforms = { time = 1.25 } }
  end,
}
