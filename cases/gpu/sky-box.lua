-- A sky box, and a ball and a ring that mirror it.
-- A ring around the y axis; with a radius of 0, a ball.
local function ring(radius, thickness)
  local position, normal, indices = {}, {}, {}
  for i = 0, 24 do
    for j = 0, 12 do
      local a, b = i * math.pi / 12, (j / 6 - 1) * math.pi * (radius > 0 and 1 or 0.5)
      local x, y, z = math.cos(a) * math.cos(b), math.sin(b), -math.sin(a) * math.cos(b)
      normal[#normal + 1] = {x, y, z}
      position[#position + 1] = {radius * math.cos(a) + thickness * x, thickness * y,
        thickness * z - radius * math.sin(a)}
      for _, k in ipairs(i < 24 and j < 12 and {0, 13, 14, 0, 14, 1} or {}) do
        indices[#indices + 1] = i * 13 + j + k
      end
    end
  end
  return gfx.mesh { position = position, normal = normal, indices = indices }
end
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
-- The direction of (s, t), each from -1 to 1, on a cube's face.
local function direction(face, s, t)
  local d = ({ {1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1} })[face + 1]
  local length = math.sqrt(s * s + t * t + 1)
  return d[1] / length, d[2] / length, d[3] / length
end
local texels = {}
for i = 0, 6 * 32 * 32 - 1 do
  local x, y, z = direction(i // 1024, (i % 32 + 0.5) / 16 - 1, (i // 32 % 32 + 0.5) / 16 - 1)
  local hills = 0.08 * math.sin(7 * x + 1) + 0.06 * math.cos(9 * z)
  local land = math.min(math.max((hills - y) * 8 + 0.5, 0), 1)
  local sun = math.max(-0.6 * x + 0.48 * y + 0.64 * z, 0) ^ 24
  local fields = 0.5 + 0.5 * math.sin(9 * x) * math.sin(9 * z)
  local sky, soil = {0.95 - 1.1 * y, 0.7 - 0.4 * y, 0.55 + 0.6 * y}, {0.15 + 0.3 * fields, 0.3 + 0.2 * fields, 0.15}
  for c = 1, 3 do
    local value = (sky[c] + sun) * (1 - land) + soil[c] * land
    texels[#texels + 1] = string.char(math.floor(math.min(math.max(value, 0), 1) * 255 + 0.5))
  end
  texels[#texels + 1] = "\255"
end
local sky = { texture = gfx.texture { kind = "cube", size = {32, 32}, pixels = table.concat(texels) },
  sampler = { filter = "linear" } }
local backdrop = gfx.shader { fragment_code = [[
#version 450
in vec2 uv;
uniform samplerCube sky;
uniform mat4 view;
out vec4 result;
void main() { result = texture(sky, vec3((uv - 0.5) * vec2(4.0 / 3.0, -1) * 2.0 * tan(0.5), -1) * mat3(view)); }
]] }
local mirror = gfx.shader { vertex_code = vertex, fragment_code = [[
#version 450
in vec3 p, n;
uniform samplerCube sky;
uniform vec3 eye, tint;
out vec4 result;
void main() {
  vec3 ray = normalize(p - eye), normal = normalize(n);
  result = vec4(texture(sky, reflect(ray, normal)).rgb * tint, 1);
}
]] }

return {
  size = {160, 120},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    local eye = {1.2, 0.7, 4.1}
    local view = mat.look_at(eye, {0, 0, 0})
    local camera = mat.perspective(1, gfx.aspect(), 1, 10) * view
    local function shiny(mesh, model, tint)
      gfx.draw { mesh = mesh, shader = mirror, depth = "less", cull = "back",
        uniforms = { camera = camera, model = model, eye = eye, sky = sky, tint = tint } }
    end
    gfx.draw { mesh = gfx.quad(0, 0, 160, 120), shader = backdrop, uniforms = { sky = sky, view = view } }
    shiny(ring(0, 1), mat.identity(), {0.9, 0.9, 0.95})
    shiny(ring(1.7, 0.25), mat.rotate_z(0.4) * mat.rotate_x(0.3), {1, 0.8, 0.45})
  end,
}
