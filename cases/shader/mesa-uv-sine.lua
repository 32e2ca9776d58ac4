-- Texture coordinates as colours, animated by time.
local full = gfx.mesh { topology = "strip", position = { {0, 0}, {64, 0}, {0, 64}, {64, 64} },
  uv = { {0, 0}, {1, 0}, {0, 1}, {1, 1} } }
local shader = gfx.shader { fragment_code = [[
#version 450
in vec2 uv;
uniform float time;
out vec4 result;
void main() { result = vec4(sin(uv * 1.0 + time), 0.0, 1.0); }
]] }

return {
  size = {64, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.draw { mesh = full, shader = shader, uniforms = { time = 1.25 } }
  end,
}
