-- Deferred shading: position, normal and albedo in three float colours, then six instanced lights added in a float
-- target.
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
      position[#position + 1] = {radius * math.cos(a) + thickness * x, thickness * y, thickness * z - radius *
        math.sin(a)}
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
local function fragment(code)
  return gfx.shader { fragment_code = "#version 450\nin vec2 uv;\nout vec4 result;\n" .. code }
end
local geometry = gfx.shader { vertex_code = vertex, fragment_code = [[
#version 450
in vec3 p, n;
uniform vec3 paint;
layout(location = 0) out vec4 place;
layout(location = 1) out vec4 facing;
layout(location = 2) out vec4 albedo;
void main() {
  place = vec4(p, 1);
  facing = vec4(normalize(n), 0);
  albedo = vec4(paint, 1);
}
]] }
local lighting = gfx.shader { vertex_code = [[
#version 450
in vec4 position;
in vec3 lamp_at, lamp_color;
uniform mat4 transform;
flat out vec3 at, power;
void main() { gl_Position = transform * position; at = lamp_at; power = lamp_color; }
]], fragment_code = [[
#version 450
flat in vec3 at, power;
uniform sampler2D places, normals, albedos;
uniform vec3 eye;
out vec4 result;
void main() {
  ivec2 here = ivec2(gl_FragCoord.xy);
  vec3 p = texelFetch(places, here, 0).xyz, n = texelFetch(normals, here, 0).xyz, l = normalize(at - p);
  float shine = pow(max(dot(n, normalize(l + normalize(eye - p))), 0.001), 16.0);
  result = vec4((texelFetch(albedos, here, 0).rgb + shine) * power * max(dot(n, l), 0.0) / (0.3 + dot(at - p, at - p)),
    0);
}
]] }
local resolve = fragment [[
uniform sampler2D light;
void main() { vec3 c = texture(light, uv).rgb + 0.02; result = vec4(sqrt(c / (1.0 + c)), 1); }
]]
local things = {
  { ground, mat.identity(), {0.5, 0.5, 0.5} },
  { ring(0, 0.8), mat.translate(0, 0.85, 0), {0.9, 0.9, 0.9} },
  { ring(0.55, 0.22), mat.translate(-1.7, 0.3, 1), {0.9, 0.8, 0.5} },
  { box(), mat.translate(1.8, 0.4, 0.3) * mat.rotate_y(0.7) * mat.scale(0.5), {0.6, 0.8, 0.9} },
}
local lamp_at, lamp_color = {}, { {3, 0.3, 0.2}, {0.2, 2.5, 0.4}, {0.3, 0.6, 4}, {2.5, 2, 0.2}, {2.5, 0.3, 2.5},
  {0.2, 2, 2.5} }
for i = 1, 6 do lamp_at[i] = {2.7 * math.cos(i * 1.05 - 0.3), 0.6 + i % 2 * 0.7, 2.7 * math.sin(i * 1.05 - 0.3)} end
local buffers = gfx.target { size = {160, 120}, format = "rgba32f", colors = 3 }
local light = gfx.target { size = {160, 120}, format = "rgba16f" }

return {
  size = {160, 120},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    local eye, screen = {0.9, 3.9, 5.6}, gfx.quad(0, 0, 160, 120)
    local camera = mat.perspective(0.8, gfx.aspect(), 1, 20) * mat.look_at(eye, {0, 0.1, 0.2})
    gfx.draw_to(buffers, function()
      for _, thing in ipairs(things) do
        gfx.draw { mesh = thing[1], shader = geometry, depth = "less", cull = "back",
          uniforms = { camera = camera, model = thing[2], paint = thing[3] } }
      end
    end)
    gfx.draw_to(light, gfx.draw, { mesh = screen, shader = lighting, blend = { source = "one", destination = "one" },
      instances = 6, instance_attributes = { lamp_at = lamp_at, lamp_color = lamp_color },
      uniforms = { eye = eye, places = gfx.snapshot(buffers, 0), normals = gfx.snapshot(buffers, 1),
        albedos = gfx.snapshot(buffers, 2) } })
    gfx.draw { mesh = screen, shader = resolve, uniforms = { light = light } }
  end,
}
