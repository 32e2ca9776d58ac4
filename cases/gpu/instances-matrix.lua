-- A mat4 for each instance places a ring of boxes.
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
local shader = gfx.shader { vertex_code = [[
#version 450
in vec3 position, normal, tint;
in mat4 model;
uniform mat4 transform;
out vec4 color;
void main() {
  gl_Position = transform * model * vec4(position, 1);
  color = vec4(tint * (0.6 + 0.4 * dot(normalize(mat3(model) * normal), vec3(0.36, 0.8, 0.48))), 1);
}
]] }
local model, tint = {}, {}
for i = 1, 12 do
  model[i] = mat.rotate_y(i * math.pi / 6) * mat.translate(2, 0, 0) * mat.rotate_z(i * 0.4) * mat.scale(0.5, 0.25, 0.3)
  tint[i] = {1 - i / 14, 0.3 + i % 3 * 0.3, i / 12}
end

return {
  size = {128, 96},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.draw { mesh = box(), shader = shader, depth = "less", cull = "back", instances = 12,
      instance_attributes = { model = model, tint = tint },
      transform = mat.perspective(0.8, gfx.aspect(), 1, 12) * mat.look_at({0.3, 3.7, 4.4}, {0, -0.4, 0}) }
  end,
}
