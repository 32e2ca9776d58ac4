-- A shadow-mapped mesh: a depth pass from the sun, then a lit pass with nine filtered comparisons for each pixel.
local function ring(segments, sides)
  local position, normal, indices = {}, {}, {}
  for i = 0, segments do
    for j = 0, sides do
      local a, b = 2 * math.pi * i / segments, 2 * math.pi * j / sides
      local x, y, z = math.cos(a) * math.cos(b), math.sin(b), -math.sin(a) * math.cos(b)
      normal[#normal + 1] = {x, y, z}
      position[#position + 1] = {0.7 * math.cos(a) + 0.25 * x, 0.25 * y, 0.25 * z - 0.7 * math.sin(a)}
      if i < segments and j < sides then
        local first, next = i * (sides + 1) + j, sides + 1
        for _, step in ipairs {0, next, next + 1, 0, next + 1, 1} do indices[#indices + 1] = first + step end
      end
    end
  end
  return gfx.mesh { position = position, normal = normal, indices = indices }
end

local depth_only = gfx.shader { vertex_code = [[
#version 450
in vec3 position;
uniform mat4 transform;
void main() { gl_Position = transform * vec4(position, 1); }
]] }
local lit = gfx.shader { vertex_code = [[
#version 450
in vec3 position, normal;
uniform mat4 transform, model, to_map;
out vec3 n, at;
void main() {
  gl_Position = transform * vec4(position, 1);
  n = mat3(model) * normal;
  at = (to_map * vec4(position, 1)).xyz;
}
]], fragment_code = [[
#version 450
in vec3 n, at;
uniform vec3 sun, albedo;
uniform sampler2DShadow map;
out vec4 result;
void main() {
  float open = 0.0;
  for (int i = 0; i < 9; i++) open += texture(map, at + vec3(i % 3 - 1, i / 3 - 1, 0) / 1024.0);
  float facing = max(dot(normalize(n), normalize(sun)), 0.0);
  result = vec4(albedo * (vec3(0.22, 0.26, 0.36) + vec3(0.95, 0.85, 0.65) * facing * open / 9.0), 1);
}
]] }

local ground = gfx.mesh { topology = "fan", position = { {-7, 0, 6}, {7, 0, 6}, {7, 0, -6}, {-7, 0, -6} },
  normal = { {0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0} } }
local torus, things = ring(64, 32), {}
for i = 0, 11 do
  local place = mat.translate(i % 4 * 2.1 - 3.2, 1, 1.8 - i // 4 * 2.2) * mat.rotate_y(i) * mat.rotate_x(0.4 + i * 0.3)
  things[#things + 1] = { mesh = torus, model = place, albedo = {0.95 - i * 0.05, 0.45 + i % 3 * 0.2, 0.25 + i * 0.06} }
end
things[#things + 1] = { mesh = ground, model = mat.identity(), albedo = {0.8, 0.8, 0.75} }

local sun = {-4, 8, 3}
local light = mat.orthographic(-9, 9, -9, 9, 1, 20) * mat.look_at(sun, {0, 0, 0})
local to_map = mat.translate(0.5, 0.5, 0) * mat.scale(0.5, -0.5, 1) * light
local camera = mat.perspective(0.7, 1280 / 720, 1, 30) * mat.look_at({0.6, 6, 6.4}, {0, 0.3, 0})
local map = gfx.target { size = {1024, 1024} }

return {
  size = {1280, 720},
  draw = function()
    gfx.draw_to(map, function()
      for _, thing in ipairs(things) do
        gfx.draw { mesh = thing.mesh, shader = depth_only, transform = light * thing.model, depth = "less",
          cull = "back", color_mask = "", depth_bias = { constant = 20000, slope = 3 } }
      end
    end)
    local depths = { texture = gfx.snapshot(map, "depth"),
      sampler = { compare = "less_equal", filter = "linear", wrap = "clamp" } }
    gfx.clear { color = {0.4, 0.6, 0.8} }
    for _, thing in ipairs(things) do
      gfx.draw { mesh = thing.mesh, shader = lit, transform = camera * thing.model, depth = "less", cull = "back",
        uniforms =
          { model = thing.model, to_map = to_map * thing.model, albedo = thing.albedo, sun = sun, map = depths } }
    end
  end,
}
