-- A shadow sampler tells floats one step apart, does not clamp the shader's value, and mixes results, not depths.
local depths = gfx.texture { size = {2, 1}, format = "depth", pixels = function(x) return 0.5 + x / 2 end }
local case = { uniforms = {}, code = [[
uniform sampler2DShadow depths;
uniform float u, depth;
void main() {
  result = vec4(texture(depths, vec3(u, 0.5, depth)), textureProj(depths, vec4(u, 0.5, depth, 1) * 4.0), 0.4, 1);
}
]] }
local COMPARISONS = {
  {"less", function(a, b) return a < b end}, {"less_equal", function(a, b) return a <= b end},
  {"equal", function(a, b) return a == b end}, {"not_equal", function(a, b) return a ~= b end},
  {"greater", function(a, b) return a > b end}, {"greater_equal", function(a, b) return a >= b end},
}
for _, comparison in ipairs(COMPARISONS) do
  for _, depth in ipairs {0.5 - 2^-25, 0.5, 0.5 + 2^-24, 1, 1.5} do
    local share = (comparison[2](depth, 0.5) and 204 or 0) + (comparison[2](depth, 1) and 51 or 0)
    case[#case + 1] = { u = 0.35, depth = depth, color = {share, share, 102},
      depths = { texture = depths, sampler = { compare = comparison[1], filter = "linear" } } }
  end
end
return require("_cells")(case)
