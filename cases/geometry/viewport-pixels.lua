-- Without a transform, positions count from the viewport's corner, in a vertex shader too. Its edges end triangles,
-- lines and points alike.
local shader = gfx.shader { vertex_code = [[
#version 450
in vec4 position;
uniform mat4 transform;
void main() { gl_Position = transform * position; }
]] }
local line = gfx.mesh { topology = "lines", position = { {-9.5, 1.5}, {40.5, 1.5} } }
local points = gfx.mesh { topology = "points", position = { {1, 15}, {17, 4} } }

local function expected(x, y)
  x, y = x % 32 - 8, y - 4
  local inside = x >= 0 and x < 16 and y >= 0 and y < 16
  local value = inside and ((x >= 6 and y >= 8) or y == 1 or (x < 3 and y >= 13)) and 255 or 0
  return value, value, value
end

return {
  size = {64, 24},
  probes = { { color = expected } },
  draw = function()
    for i, program in ipairs { false, shader } do
      local material = gfx.material { viewport = {32 * i - 24, 4, 16, 16}, shader = program or nil, point_size = 4 }
      for _, mesh in ipairs { gfx.quad(6, 8, 50, 50), line, points } do
        gfx.draw { mesh = mesh, material = material }
      end
    end
    gfx.draw { mesh = gfx.quad(0, 0, 64, 24), viewport = {0, 0, 0, 24} }
  end,
}
