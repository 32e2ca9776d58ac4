-- Built-in functions, structs and matrices.
local full = gfx.mesh { topology = "strip", position = { {0, 0}, {64, 0}, {0, 64}, {64, 64} },
  uv = { {0, 0}, {1, 0}, {0, 1}, {1, 1} } }
local shader = gfx.shader { fragment_code = [[
#version 450
in vec2 uv;
uniform float time;
out vec4 result;
struct Light { vec3 toward; float power; };
void main() {
  vec2 p = mat2(0.8, 0.6, -0.6, 0.8) * (uv * 2.0 - 1.0);
  Light light = Light(normalize(vec3(1.0, 2.0, 3.0)), 8.0);
  vec3 normal = normalize(vec3(p, 1.0));
  float shine = pow(max(reflect(-light.toward, normal).z, 0.0), light.power);
  result = vec4(shine, exp(-dot(p, p) * time), atan(p.y, abs(p.x) + 0.1) / 3.2 + 0.5, 1.0);
}
]] }

return {
  size = {64, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.draw { mesh = full, shader = shader, uniforms = { time = 1.25 } }
  end,
}
