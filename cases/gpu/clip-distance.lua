-- Three values of gl_ClipDistance cut a box open in perspective; what is left keeps its colours and its facing.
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
in vec4 position;
uniform mat4 transform;
uniform vec4 planes[3];
out float gl_ClipDistance[3];
out vec3 p;
void main() {
  gl_Position = transform * position;
  for (int i = 0; i < 3; i++) gl_ClipDistance[i] = dot(planes[i], position);
  p = position.xyz;
}
]], fragment_code = [[
#version 450
in vec3 p;
out vec4 result;
void main() { result = vec4((p * 0.4 + 0.6) * (gl_FrontFacing ? 1.0 : 0.5), 1); }
]] }

return {
  size = {128, 96},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    gfx.draw { mesh = box(), shader = shader, depth = "less",
      transform = mat.perspective(0.9, gfx.aspect(), 1, 10) * mat.look_at({1.9, 1.6, 2.9}, {0, -0.15, 0}),
      uniforms = { planes = { {-1, -1, -1, 1.3}, {1, -0.4, -0.3, 1.2}, {-0.6, 1, 0.1, 1.15} } } }
  end,
}
