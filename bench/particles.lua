-- 100,000 instances of one quad: soft, additive sparks of a few pixels that face the camera.
local shader = gfx.shader { vertex_code = [[
#version 450
in vec2 position;
in vec4 place; // the centre, and the radius
in vec3 tint;
uniform mat4 view, projection;
out vec2 offset;
out vec3 light;
void main() {
  vec4 centre = view * vec4(place.xyz, 1.0);
  gl_Position = projection * (centre + vec4(position * place.w, 0.0, 0.0));
  offset = position;
  light = tint;
}
]], fragment_code = [[
#version 450
in vec2 offset;
in vec3 light;
out vec4 result;
void main() { result = vec4(light, max(1.0 - dot(offset, offset), 0.0)); }
]] }

local COUNT = 100000
local place, tint = {}, {}
for i = 1, COUNT do
  local radius, spread = (i * 0.6180339887) % 1, (i * 0.7548776662) % 1 - 0.5
  local angle = i % 3 * 2 * math.pi / 3 + radius * 5 + spread * spread * spread * 8
  local height = ((i * 0.5698402910) % 1 - 0.5) * 0.5 * (1.1 - radius)
  place[i] = {(0.1 + radius) * 2.4 * math.cos(angle), height, (0.1 + radius) * 2.4 * math.sin(angle), 0.006 + i % 7 * 0.002}
  tint[i] = {0.3 - 0.2 * radius, 0.14, 0.05 + 0.3 * radius}
end

return {
  size = {1280, 720},
  draw = function()
    gfx.draw { mesh = gfx.quad(-1, -1, 2, 2), shader = shader, blend = "add",
      instances = COUNT, instance_attributes = { place = place, tint = tint },
      uniforms = { view = mat.look_at({0, 2.6, 3.8}, {0, -0.3, 0}), projection = mat.perspective(0.8, gfx.aspect(), 0.1, 20) } }
  end,
}
