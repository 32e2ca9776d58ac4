-- gl_PrimitiveID counts a draw's triangles, culled ones too, and its lines and points; it restarts in each instance.
local shader = gfx.shader { vertex_code = [[
#version 450
in vec2 position;
uniform mat4 transform;
void main() { gl_Position = transform * vec4(position + vec2(0, 12 * gl_InstanceID), 0, 1); }
]], fragment_code = [[
#version 450
out vec4 result;
void main() { result = vec4(vec3(gl_PrimitiveID % 3, gl_PrimitiveID / 3 % 3, gl_PrimitiveID / 9) * 0.4 + 0.2, 1); }
]] }
local function zigzag(topology, x, y, height)
  local position = {}
  for i = 0, 11 do position[i + 1] = {x + i * 7 + i // 2, y + i % 2 * height} end
  return gfx.mesh { topology = topology, position = position }
end

return {
  size = {96, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.draw { mesh = zigzag("strip", 4.21875, 2, 10), shader = shader, instances = 2 }
    gfx.draw { mesh = zigzag("triangles", 4.21875, 27, 10), shader = shader, cull = "back" }
    gfx.draw { mesh = zigzag("line_strip", 4.5 + 1 / 128, 40.5 + 1 / 128, 9), shader = shader }
    gfx.draw { mesh = zigzag("points", 4.25, 55.25, 4), shader = shader, point_size = 4 }
  end,
}
