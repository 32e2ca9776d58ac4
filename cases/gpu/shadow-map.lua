-- Shadow mapping: a biased depth pass from the sun, then nine linear comparisons for soft edges.
local function box()
  local position, normal, indices = {}, {}, {}
  for face = 0, 5 do
    local axis, sign = face // 2, 1 - face % 2 * 2
    for _, corner in ipairs { {-1, -1}, {1, -1}, {1, 1}, {-1, 1} } do
      local p, n = {0, 0, 0}, {0, 0, 0}
      p[axis + 1], p[(axis + 1) % 3 + 1], p[(axis + 2) % 3 + 1], n[axis + 1] = sign, corner[1] * sign, corner[2], sign
      position[#position + 1], normal[#normal + 1] = p, n
    end
    for _, i in ipairs {0, 1, 2, 0, 2, 3} do indices[#indices + 1] = face * 4 + i end
  end
  return gfx.mesh { position = position, normal = normal, indices = indices }
end
-- A ring around the y axis; with a radius of 0, a ball.
local function ring(radius, thickness)
  local position, normal, indices = {}, {}, {}
  for i = 0, 24 do
    for j = 0, 12 do
      local a, b = i * math.pi / 12, (j / 6 - 1) * math.pi * (radius > 0 and 1 or 0.5)
      local x, y, z = math.cos(a) * math.cos(b), math.sin(b), -math.sin(a) * math.cos(b)
      normal[#normal + 1] = {x, y, z}
      position[#position + 1] =
        {radius * math.cos(a) + thickness * x, thickness * y, thickness * z - radius * math.sin(a)}
      for _, k in ipairs(i < 24 and j < 12 and {0, 13, 14, 0, 14, 1} or {}) do
        indices[#indices + 1] = i * 13 + j + k
      end
    end
  end
  return gfx.mesh { position = position, normal = normal, indices = indices }
end
local ground = gfx.mesh { topology = "fan", position = { {-4, 0, 4}, {4, 0, 4}, {4, 0, -4}, {-4, 0, -4} },
  normal = { {0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0} } }
local vertex = [[
#version 450
in vec3 position, normal;
uniform mat4 camera, model;
out vec3 p, n;
void main() {
  p = (model * vec4(position, 1)).xyz;
  n = mat3(model) * normal;
  gl_Position = camera * vec4(p, 1);
}
]]
local depth_only = gfx.shader { vertex_code = vertex }
local lit = gfx.shader { vertex_code = vertex, fragment_code = [[
#version 450
in vec3 p, n;
uniform mat4 light;
uniform vec3 lamp, albedo;
uniform sampler2DShadow map;
out vec4 result;
void main() {
  vec4 clip = light * vec4(p, 1);
  vec3 at = clip.xyz / clip.w * vec3(0.5, -0.5, 1) + vec3(0.5, 0.5, 0);
  float open = 0.0;
  for (int i = 0; i < 9; i++) open += texture(map, at + vec3(i % 3 - 1, i / 3 - 1, 0) / 256.0) / 9.0;
  float facing = max(dot(normalize(n), normalize(lamp)), 0.0);
  result = vec4(albedo * (vec3(0.22, 0.26, 0.36) + vec3(0.95, 0.85, 0.65) * facing * open), 1);
}
]] }
local things = {
  { ground, mat.identity(), {0.8, 0.8, 0.75} },
  { ring(0.9, 0.3), mat.translate(-0.9, 1.25, 0.3) * mat.rotate_y(0.3) * mat.rotate_x(1.1), {0.95, 0.45, 0.25} },
  { box(), mat.translate(1.3, 0.8, -0.4) * mat.rotate_y(0.6) * mat.scale(0.45, 0.9, 0.45), {0.3, 0.6, 0.95} },
  { ring(0, 0.45), mat.translate(0.5, 0.5, 1.6), {0.5, 0.9, 0.4} },
}
local lamp = {-4, 6, 2.5}
local light = mat.orthographic(-6, 6, -6, 6, 1, 15) * mat.look_at(lamp, {0, 0, 0})
local map = gfx.target { size = {256, 256} }

return {
  size = {160, 120},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 1, reason = "rounding and a few edge pixels differ between rasterizers" },
  draw = function()
    gfx.draw_to(map, function()
      for _, thing in ipairs(things) do
        gfx.draw { mesh = thing[1], shader = depth_only, uniforms = { camera = light, model = thing[2] },
          depth = "less", color_mask = "", depth_bias = { constant = 40000, slope = 4 } }
      end
    end)
    local depths =
      { texture = gfx.snapshot(map, "depth"), sampler = { compare = "less_equal", filter = "linear", wrap = "clamp" } }
    local camera = mat.perspective(0.75, gfx.aspect(), 1, 20) * mat.look_at({2.1, 3.6, 5.7}, {0.2, 0.4, 0})
    gfx.clear { color = {0.4, 0.6, 0.8} }
    for _, thing in ipairs(things) do
      gfx.draw { mesh = thing[1], shader = lit, depth = "less", cull = "back",
        uniforms = { camera = camera, model = thing[2], albedo = thing[3], light = light, lamp = lamp, map = depths } }
    end
  end,
}
