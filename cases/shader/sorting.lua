-- Each pixel sorts an array of structs by insertion, with inout parameters and indices known only at run time.
local shader = gfx.shader { fragment_code = [[
#version 450
struct Seed { int distance; vec3 tint; };
out vec4 result;
const ivec2 places[7] = ivec2[](ivec2(9, 7), ivec2(40, 12), ivec2(58, 30), ivec2(30, 33), ivec2(8, 44),
                                ivec2(26, 58), ivec2(52, 55));
void swap(inout Seed a, inout Seed b) { Seed kept = a; a = b; b = kept; }
void main() {
  Seed seeds[7];
  for (int count = 0; count < places.length(); count++) {
    ivec2 away = places[count] - ivec2(gl_FragCoord.xy);
    seeds[count] = Seed(-away.x * away.x - away.y * away.y, vec3(count + 1 & 1, count + 1 & 2, count + 1 & 4));
    int i = count;
    while (i > 0 && seeds[i].distance > seeds[--i].distance) swap(seeds[i], seeds[i + 1]);
  }
  result = vec4(sign(seeds[0].tint) * 0.6 + sign(seeds[1].tint) * 0.2, 1.0);
}
]] }

local places = { {9, 7}, {40, 12}, {58, 30}, {30, 33}, {8, 44}, {26, 58}, {52, 55} }

---@param x integer
---@param y integer
---@return integer, integer, integer
local function expected(x, y)
  local keys, color = {}, {}
  for i, place in ipairs(places) do
    keys[i] = ((place[1] - x) * (place[1] - x) + (place[2] - y) * (place[2] - y)) * 8 + i
  end
  table.sort(keys)
  for bit = 0, 2 do
    color[bit + 1] = (keys[1] >> bit & 1) * 153 + (keys[2] >> bit & 1) * 51
  end
  return table.unpack(color)
end

return {
  size = {64, 64},
  probes = { { color = expected } },
  draw = function()
    gfx.draw { mesh = gfx.quad(0, 0, 64, 64), shader = shader }
  end,
}
