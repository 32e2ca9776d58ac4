-- An array's layer is the nearest, with ties to even, and is clamped whatever the wrap mode; NaN gives the first.
local layers = gfx.texture { kind = "array", size = {1, 1, 5}, pixels = function(_, _, layer)
  return layer * 50, 0, 90
end }
local case = { uniforms = { layers = { texture = layers, sampler = { filter = "linear" } }, divisor = 1 }, code = [[
uniform sampler2DArray layers;
uniform float layer, divisor;
void main() { result = texture(layers, vec3(0.5, 0.5, layer / divisor)); }
]] }
for _, row in ipairs {
  {-0.5, 0}, {0.5, 0}, {0.5 + 2^-24, 1}, {1.5 - 2^-23, 1}, {1.5, 2}, {2.5, 2}, {2.5 + 2^-22, 3}, {3.5, 4}, {4.5, 4},
    {5, 4},
  {-1, 0}, {3e9, 4}, {-3e9, 0}, {1, 4, divisor = 0}, {-1, 0, divisor = 0}, {0, 0, divisor = 0},
} do
  case[#case + 1] = { layer = row[1], divisor = row.divisor, color = {row[2] * 50, 0, 90} }
end
return require("_cells")(case)
