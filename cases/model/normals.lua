-- A shader shows normals in the model's space, as 0.5 + n / 2, and paints any back face black.
local model = gfx.model("_assets/normals.gltf")
local shader = gfx.shader {
  vertex_code = [[
#version 450
in vec3 position;
in vec3 normal;
uniform mat4 transform;
out vec3 direction;
void main() {
  direction = normal;
  gl_Position = transform * vec4(position, 1.0);
}
]],
  fragment_code = [[
#version 450
in vec3 direction;
out vec4 result;
void main() {
  result = vec4(gl_FrontFacing ? 0.5 + direction / 2.0 : vec3(0.0), 1.0);
}
]],
}

return {
  size = {128, 64},
  probes = {
    { at = {16, 32}, color = {204, 128, 230, 255}, within = 1 }, -- turned about y: (0.6, 0, 0.8)
    { at = {48, 32}, color = {230, 128, 204, 255}, within = 1 }, -- then stretched 9 to 16: (0.8, 0, 0.6)
    { at = {80, 32}, color = {51, 128, 230, 255}, within = 1 }, -- mirrored: (-0.6, 0, 0.8)
    { at = {112, 32}, color = {128, 204, 230, 255}, within = 1 }, -- flat, where the file has none: (0, 0.6, 0.8)
  },
  draw = function()
    gfx.draw_model { model = model, camera = "Camera", shader = shader }
  end,
}
