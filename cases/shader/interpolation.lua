-- Smooth (red), noperspective (green) and flat (blue) outputs across a quad whose right side is 4 times as far.
local shader = gfx.shader { vertex_code = [[
#version 450
in vec4 position;
in float along;
out Shades { smooth float correct; noperspective float affine; } shades;
flat out int corner;
void main() {
  gl_Position = position;
  shades.correct = shades.affine = along;
  corner = -gl_VertexID;
}
]], fragment_code = [[
#version 450
flat in int corner;
in Shades { smooth float correct; noperspective float affine; } given;
out vec3 result;
void main() { result = vec3(given.correct, given.affine, -corner * 60 / 255.0); }
]] }

local mesh = gfx.mesh {
  topology = "strip",
  position = { {-1, 1, 0, 1}, {-1, -1, 0, 1}, {4, 4, 0, 4}, {4, -4, 0, 4} },
  attributes = { along = {0, 0, 1, 1} },
}

---@param x integer
---@param y integer
---@return number, number, number
local function expected(x, y)
  local t = (x + 0.5) / 64
  return 255 * t / (4 - 3 * t), 255 * t, x + y < 63 and 120 or 180
end

return {
  size = {64, 64},
  probes = { { within = 1, color = expected } },
  draw = function()
    gfx.draw { mesh = mesh, shader = shader }
  end,
}
