-- Named attributes from an interleaved buffer, the defaults of absent ones, and positions in pixels.
-- There is no fragment shader: the built-in stage reads the output named uv, and white for color.
local shader = gfx.shader { vertex_code = [[
#version 330
in vec4 position, color;
in vec3 normal;
in vec4 paint;
in ivec2 shift;
uniform mat4 transform;
out Unread { float spare; };
out vec2 uv;
void main() {
  gl_Position = transform * (position + vec4(shift, 0, 0));
  uv = paint.xy * color.xy + normal.xy;
  spare = 1.0;
}
]] }

local bytes = {}
for i, corner in ipairs { {0, 0}, {1, 0}, {0, 1}, {1, 1} } do
  local x, y = corner[1], corner[2]
  bytes[i] = string.pack("<ffBBBBhh", 20 + x * 48, y * 48, x * 255, y * 255, 0, 0, -12, 8)
end
local mesh = gfx.mesh {
  topology = "strip",
  vertices = table.concat(bytes),
  stride = 16,
  layout = {
    position = { format = "float2" },
    paint = { format = "unorm8x4", offset = 8 },
    shift = { format = "int16x2", offset = 12 },
  },
}

---@param x integer
---@param y integer
---@return integer, integer, integer
local function tiles(x, y)
  return 60 + x * 60, 60 + y * 60, (x + y) % 2 * 200
end

---@param x integer
---@param y integer
---@return integer, integer, integer
local function expected(x, y)
  if math.min(x, y) < 8 or math.max(x, y) >= 56 then return 0, 0, 0 end
  return tiles((x - 8) // 12, (y - 8) // 12)
end

return {
  size = {64, 64},
  probes = { { color = expected } },
  draw = function()
    gfx.draw { mesh = mesh, shader = shader, texture = gfx.texture { size = {4, 4}, pixels = tiles } }
  end,
}
