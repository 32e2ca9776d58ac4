-- Stencil shadow volumes, counted where the depth test fails, with both sides in one draw.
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
local shader = gfx.shader { vertex_code = vertex, fragment_code = [[
#version 450
in vec3 p, n;
uniform vec3 lamp, albedo;
uniform float direct;
out vec4 result;
void main() {
  vec3 l = lamp - p;
  float light = max(dot(normalize(n), normalize(l)), 0.0) * 28.0 / (10.0 + dot(l, l));
  result = vec4(albedo * (vec3(0.2, 0.22, 0.32) + vec3(1, 0.85, 0.6) * light * direct), 1);
}
]] }
local cube, lamp = box(), {-1.3, 4.2, -1.1}
local things = {
  { cube, mat.translate(-0.4, 1.9, 0) * mat.rotate_y(0.5) * mat.rotate_z(0.3) * mat.scale(0.9, 0.12, 0.25),
    {0.95, 0.4, 0.3} },
  { cube, mat.translate(0.7, 0.6, 0.5) * mat.rotate_y(0.2) * mat.scale(0.55), {0.35, 0.65, 0.95} },
  { cube, mat.translate(-1.7, 0.9, 0.9) * mat.rotate_x(0.6) * mat.rotate_y(0.9) * mat.scale(0.35), {0.5, 0.9, 0.4} },
  { ground, mat.identity(), {0.8, 0.8, 0.8} },
}

-- A box's faces that look away from the lamp, a far copy of them, and walls along their outline.
local function volume(model)
  local position, indices, edges = {}, {}, {}
  for i = 0, 7 do
    local p = model * {i % 2 * 2 - 1, i // 2 % 2 * 2 - 1, i // 4 * 2 - 1}
    for far, k in pairs { [1] = 1.002, [9] = 3.5 } do
      position[i + far] = {lamp[1] + (p[1] - lamp[1]) * k, lamp[2] + (p[2] - lamp[2]) * k, lamp[3] + (p[3] - lamp[3]) *
        k}
    end
  end
  local function quad(a, b, c, d) table.move({a, b, c, a, c, d}, 1, 6, #indices + 1, indices) end
  for face, q in ipairs { {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6} } do
    local axis, sign, towards = (face - 1) // 2 * 4, 1 - face % 2 * 2, 0
    for k = 1, 3 do towards = towards + sign * model[axis + k] * (lamp[k] - position[q[1] + 1][k]) end
    if towards < 0 then
      quad(q[4], q[3], q[2], q[1])
      quad(q[1] + 8, q[2] + 8, q[3] + 8, q[4] + 8)
      for k = 1, 4 do edges[q[k] * 8 + q[k % 4 + 1]] = true end
    end
  end
  for edge = 0, 63 do
    local a, b = edge // 8, edge % 8
    if edges[edge] and not edges[b * 8 + a] then quad(a, b, b + 8, a + 8) end
  end
  return gfx.mesh { position = position, indices = indices }
end

return {
  size = {160, 120},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    local camera = mat.perspective(0.75, gfx.aspect(), 1, 40) * mat.look_at({1.9, 4.1, 6.1}, {0, 0.5, 0.5})
    local function world(direct, stencil)
      gfx.clear { depth = 1 }
      for _, thing in ipairs(things) do
        gfx.draw { mesh = thing[1], shader = shader, depth = "less", cull = "back", stencil = stencil,
          uniforms = { camera = camera, model = thing[2], albedo = thing[3], lamp = lamp, direct = direct } }
      end
    end
    gfx.clear { color = {0.08, 0.08, 0.16} }
    world(0)
    for i = 1, 3 do
      gfx.draw { mesh = volume(things[i][2]), transform = camera, depth = "less", depth_write = false, color_mask = "",
        stencil = { depth_fail = "decrement_wrap", back = { depth_fail = "increment_wrap" } } }
    end
    world(1, { compare = "equal" })
  end,
}
