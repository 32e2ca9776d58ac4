-- Clip distances cut triangles and lines where they pass 0, and drop points. The eighth counts as the first does, and a
-- fragment shader can read them.
local shader = gfx.shader { vertex_code = [[
#version 450
in vec4 position;
uniform mat4 transform;
out float gl_ClipDistance[8];
void main() {
  gl_Position = transform * position;
  for (int i = 0; i < 8; i++) gl_ClipDistance[i] = 1.0 / 0.0;
  gl_ClipDistance[0] = position.x - 8.25;
  gl_ClipDistance[7] = 40.25 - position.x;
}
]], fragment_code = [[
#version 450
in float gl_ClipDistance[8];
out vec4 result;
void main() { result = vec4(1, (gl_ClipDistance[0] - 0.25) * 8.0 / 255.0, 0, 1); }
]] }
local lines = gfx.mesh { topology = "lines", position = { {0.5, 10.5}, {47.5, 10.5}, {47.5, 12.5}, {0.5, 12.5} } }
local points = gfx.mesh { topology = "points", position = { {7.5, 14.5}, {8.25, 14.5}, {40.5, 14.5} } }

local function expected(x, y)
  -- A cut line has new ends, and still leaves out the pixel of its last.
  if (y < 8 or y == 10) and x >= 8 and x < 40 or y == 12 and x > 8 and x <= 40 then
    return 255, math.min((x - 8) * 8, 255), 0
  end
  return y == 14 and x == 8 and 255 or 0, 0, 0
end

return {
  size = {48, 16},
  probes = { { color = expected } },
  draw = function()
    for _, mesh in ipairs { gfx.quad(0, 0, 48, 8), lines, points } do gfx.draw { mesh = mesh, shader = shader } end
  end,
}
