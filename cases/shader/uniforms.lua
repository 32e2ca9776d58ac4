-- Every kind of uniform, one to a stripe: scalars, vectors, matrices, arrays, structs, a block and a default.
local shader = gfx.shader { fragment_code = [[
#version 450
struct Light { vec3 tint; bool on; float steps[2]; };
uniform int whole;
uniform uvec2 large;
uniform bvec3 flags;
uniform mat3x2 by_columns;
uniform mat2 in_one_list;
uniform mat3 from_mat;
uniform vec3 palette[5];
uniform Light lights[3];
uniform vec3 preset = vec3(10, 120, 230);
uniform float never_read;
uniform Fog { bool foggy; vec3 haze; };
out vec4 result;

vec3 stripe(int row, int column) {
  switch (row) {
    case 0: return vec3(-whole, large.x >> 24, large.y);
    case 1: return vec3(flags) * 200.0;
    case 2: return vec3(by_columns[column % 3], 0);
    case 3: return vec3(in_one_list * vec2(1, 2), 0);
    case 4: return from_mat * vec3(10, 20, 30);
    case 5: return palette[column];  // past the end: the last one
    case 6: return lights[column % 3].on ? lights[column % 3].tint : vec3(lights[column % 3].steps[column / 4]);
    case 7: return preset;
  }
  return foggy ? haze : vec3(0);
}
void main() { result = vec4(stripe(int(gl_FragCoord.y) / 8, int(gl_FragCoord.x) / 8) / 255.0, 1.0); }
]] }

local columns = { {250, 20}, {130, 140}, {10, 240} }
local palette = { {255, 0, 0}, {255, 160, 0}, {0, 200, 0}, {0, 120, 255}, {150, 0, 255} }
local lights = {
  { tint = {255, 200, 100}, on = true, steps = {0, 0} },
  { tint = {1, 2, 3}, on = false, steps = {60, 180} },
  { tint = {100, 200, 255}, on = true, steps = {0, 0} },
}

---@param x integer
---@param y integer
---@return integer, integer, integer
local function expected(x, y)
  local column = x // 8
  local pair, light = columns[column % 3 + 1], lights[column % 3 + 1]
  local grey = light.steps[column // 4 + 1]
  local stripes = {
    {70, 254, 9}, {200, 0, 200}, {pair[1], pair[2], 0}, {70, 100, 0}, {20, 60, 120},
    palette[math.min(column + 1, 5)], light.on and light.tint or {grey, grey, grey}, {10, 120, 230}, {90, 100, 110},
  }
  return table.unpack(stripes[y // 8 + 1])
end

return {
  size = {64, 72},
  probes = { { color = expected } },
  draw = function()
    gfx.draw { mesh = gfx.quad(0, 0, 64, 72), shader = shader, uniforms = {
      whole = -70, large = {0xfe000000, 9}, flags = {true, false, true},
      by_columns = columns, in_one_list = {10, 20, 30, 40}, from_mat = mat.scale(2, 3, 4),
      palette = palette, lights = lights, foggy = true, haze = {90, 100, 110},
    } }
  end,
}
