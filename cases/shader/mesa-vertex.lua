-- A vertex shader that lights per vertex and hands on its own outputs.
local mesh = gfx.mesh {
  position = { {-1, -1}, {1, -1}, {0, 1} },
  normal = { {-0.6, 0, 0.8}, {0.6, 0, 0.8}, {0, 0.6, 0.8} },
}
local shader = gfx.shader { vertex_code = [[
#version 450
in vec4 position;
in vec3 normal;
uniform mat4 transform;
uniform vec3 light;
out float brightness;
out vec2 place;
void main() { gl_Position = transform * position; brightness = dot(normal, light); place = position.xy; }
]], fragment_code = [[
#version 450
in vec2 place;
in float brightness;
out vec4 result;
void main() { result = vec4(brightness, abs(place), 1.0); }
]] }

return {
  size = {64, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.draw { mesh = mesh, shader = shader, transform = mat.scale(0.75, 0.75, 1),
      uniforms = { light = {0.6, 0, 0.8} } }
  end,
}
