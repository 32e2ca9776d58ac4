-- Deferred shading: 48 balls and a floor into three rgba16f colours, 16 lights added in a fourth, and tone mapping.
local WIDTH, HEIGHT = 1280, 720

local function ball(rings)
  local position, indices = {}, {}
  for i = 0, 2 * rings do
    for j = 0, rings do
      local a, b = i * math.pi / rings, (j / rings - 0.5) * math.pi
      position[#position + 1] = {math.cos(a) * math.cos(b), math.sin(b), -math.sin(a) * math.cos(b)}
      for _, k in ipairs(i < 2 * rings and j < rings and {0, rings + 1, rings + 2, 0, rings + 2, 1} or {}) do
        indices[#indices + 1] = i * (rings + 1) + j + k
      end
    end
  end
  return gfx.mesh { position = position, normal = position, indices = indices }
end
local floor = gfx.mesh { topology = "fan", position = { {-20, 0, 9}, {20, 0, 9}, {20, 0, -20}, {-20, 0, -20} },
  normal = { {0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0} } }

local geometry = gfx.shader { vertex_code = [[
#version 450
in vec3 position, normal;
uniform mat4 camera, model;
out vec3 p, n;
void main() {
  p = (model * vec4(position, 1)).xyz;
  n = mat3(model) * normal;
  gl_Position = camera * vec4(p, 1);
}
]], fragment_code = [[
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
local lighting = gfx.shader { fragment_code = [[
#version 450
uniform sampler2D places, normals, albedos;
uniform vec3 eye, at, power;
out vec4 result;
void main() {
  ivec2 here = ivec2(gl_FragCoord.xy);
  vec3 p = texelFetch(places, here, 0).xyz, n = texelFetch(normals, here, 0).xyz, l = normalize(at - p);
  float shine = pow(max(dot(n, normalize(l + normalize(eye - p))), 0.01), 16.0);
  float reach = max(1.0 - dot(at - p, at - p) / 6.25, 0.0);
  result = vec4((texelFetch(albedos, here, 0).rgb + shine) * power * max(dot(n, l), 0.0) * reach * reach, 0);
}
]] }
local tone_map = gfx.shader { fragment_code = [[
#version 450
uniform sampler2D light;
out vec4 result;
void main() {
  vec3 c = texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb + 0.02;
  result = vec4(sqrt(c / (1.0 + c)), 1);
}
]] }

local buffers = gfx.target { size = {WIDTH, HEIGHT}, format = "rgba16f", colors = 3 }
local light = gfx.target { size = {WIDTH, HEIGHT}, format = "rgba16f" }
local sphere, bounds = ball(12), ball(6)
local eye = {0, 8, 7}

return {
  size = {WIDTH, HEIGHT},
  draw = function()
    local camera = mat.perspective(0.8, gfx.aspect(), 1, 40) * mat.look_at(eye, {0, 0, 0})
    gfx.draw_to(buffers, function()
      local function draw(mesh, model, paint)
        gfx.draw { mesh = mesh, shader = geometry, depth = "less", cull = "back",
          uniforms = { camera = camera, model = model, paint = paint } }
      end
      gfx.clear { color = {0, 0, 0, 0}, depth = 1 }
      for i = 0, 47 do
        draw(sphere, mat.translate(i % 8 * 1.6 - 5.6, 0.5, 3 - i // 8 * 1.6) * mat.scale(0.5), {0.9, 0.5 + i % 3 * 0.2, 0.6})
      end
      draw(floor, mat.identity(), {0.5, 0.5, 0.5})
    end)
    local places, normals, albedos = gfx.snapshot(buffers, 0), gfx.snapshot(buffers, 1), gfx.snapshot(buffers, 2)
    gfx.draw_to(light, function()
      gfx.clear { color = {0, 0, 0, 0} }
      for i = 0, 15 do
        local at = {i % 4 * 3.2 - 4.8, 1.2, 2.4 - i // 4 * 2.6}
        local power = {2 + 2 * math.sin(i), 2 + 2 * math.sin(i + 2), 2 + 2 * math.sin(i + 4)}
        gfx.draw { mesh = bounds, transform = camera * mat.translate(at[1], at[2], at[3]) * mat.scale(2.6), cull = "back",
          shader = lighting, blend = { source = "one", destination = "one" },
          uniforms = { eye = eye, at = at, power = power, places = places, normals = normals, albedos = albedos } }
      end
    end)
    gfx.draw { mesh = gfx.quad(0, 0, WIDTH, HEIGHT), shader = tone_map, uniforms = { light = light } }
  end,
}
