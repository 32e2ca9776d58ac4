-- Four point lights in a loop whose length is a uniform: long arithmetic, where a JIT has the advantage.
local shader = gfx.shader { fragment_code = [[
#version 450
in vec2 uv;
uniform int count;
uniform vec3 lights[4];
out vec4 result;
void main() {
  vec3 normal = normalize(vec3(sin(uv * 20.0) * 0.4, 1));
  vec3 sum = vec3(0);
  for (int i = 0; i < count; i++) {
    vec3 toward = lights[i] - vec3(uv, 0);
    float away = length(toward);
    toward /= away;
    sum += vec3(0.8, 0.5, 0.3) * max(dot(normal, toward), 0.0) * exp(-away * 2.0) +
           pow(max(reflect(-toward, normal).z, 0.0), 16.0) * 0.3;
  }
  result = vec4(sum, 1);
}
]] }
local lights = { {0, 0, 0.5}, {1, 0, 0.3}, {0, 1, 0.4}, {1, 1, 0.2} }

return {
  size = {1280, 720},
  draw = function()
    gfx.draw { mesh = gfx.quad(0, 0, 1280, 720), shader = shader, uniforms = { count = #lights, lights = lights } }
  end,
}
