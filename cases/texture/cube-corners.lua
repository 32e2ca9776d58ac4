-- A cube's eight corners and twelve edges: which face a tie takes, and what a linear filter finds beyond it.
-- A texel is known by the signs of its centre and by its face's axis, so no table of faces is needed to predict it.
local function color(axis, sign)
  return {48 * (axis + sign[1]), 96 + 48 * sign[2] * (axis % 2 + 1), 96 + 48 * sign[3] * (axis // 2 + 1)}
end
local cube = gfx.texture { kind = "cube", size = {2, 2}, pixels = function(x, y, face)
  local s, t = 2 * x - 1, 2 * y - 1
  local signs = { {1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1} }
  return table.unpack(color(face // 2 + 1, signs[face + 1]))
end }
local case = { uniforms = {}, code = [[
uniform samplerCube cube;
uniform vec3 direction;
void main() { result = texture(cube, direction); }
]] }

-- `weights` are those of the x, y and z faces' texels at the corner `sign`.
local function add(filter, sign, lengths, weights)
  local sum = {0, 0, 0}
  for axis = 1, 3 do
    for c = 1, 3 do sum[c] = sum[c] + color(axis, sign)[c] * weights[axis] end
  end
  case[#case + 1] = { color = sum, cube = { texture = cube, sampler = { filter = filter } },
    direction = {sign[1] * lengths[1], sign[2] * lengths[2], sign[3] * lengths[3]} }
end
for corner = 0, 7 do
  local sign = {corner % 2 * 2 - 1, corner // 2 % 2 * 2 - 1, corner // 4 * 2 - 1}
  add("nearest", sign, {1, 1, 1}, {0, 0, 1})
  add("nearest", sign, {1, 0.5, 1}, {0, 0, 1})
  add("nearest", sign, {0.5, 1, 1}, {0, 0, 1})
  add("nearest", sign, {1, 1, 0.5}, {0, 1, 0})
  add("linear", sign, {1, 1, 1}, {1 / 3, 1 / 3, 1 / 3})
  for axis = 1, 3 do
    local function on_axis(own, other)
      return {axis == 1 and own or other, axis == 2 and own or other, axis == 3 and own or other}
    end
    add("linear", sign, on_axis(0.5, 1), on_axis(0, 0.5))
    -- A quarter of a texel towards both edges: 9/16 of its own, 3/16 of each neighbour and 1/16 of their mean.
    add("linear", sign, on_axis(1, 0.75), on_axis(9 / 16 + 1 / 48, 3 / 16 + 1 / 48))
  end
end
return require("_cells")(case)
