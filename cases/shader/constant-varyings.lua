-- A value that is the same at every vertex arrives unchanged, infinity and -0 too: in small and large triangles,
-- clipped ones, lines and points, with and without perspective, and after 40 other varyings.
local varyings = "%s vec4 others[10]; %s float endless, minus_zero; noperspective %s float affine_endless;\n"
local shader = gfx.shader {
  vertex_code = "#version 450\n" .. varyings:format("out", "out", "out") .. [[
in vec4 position;
uniform mat4 transform;
uniform float zero;
void main() {
  gl_Position = transform * position * (1.0 + float(gl_VertexID));
  for (int i = 0; i < 10; i++) others[i] = position + float(i);
  endless = affine_endless = 1.0 / zero;
  minus_zero = -zero;
}
]], fragment_code = "#version 450\n" .. varyings:format("in", "in", "in") .. [[
out vec4 result;
void main() {
  vec4 sum = vec4(0);
  for (int i = 0; i < 10; i++) sum += others[i];
  result = vec4(isinf(endless) && sum.w > 0.0, isinf(affine_endless), 1.0 / minus_zero < 0.0, 1);
}
]] }

local meshes = {
  { position = { {0, 0}, {0, 3}, {3, 0}, {8, 0}, {8, 20}, {28, 0} } },
  { position = { {32, 0, 0.5}, {32, 8, -0.5}, {36, 0, 0.5} } },
  { topology = "lines", position = { {0.5, 22.5}, {20.5, 22.5}, {24.5, 22.5, 0.5}, {44.5, 22.5, 1.5} } },
  { topology = "points", position = { {40.5, 10.5} } },
}
local probes = {}
for i, at in ipairs { {0, 0}, {1, 0}, {12, 4}, {32, 1}, {0, 22}, {19, 22}, {30, 22}, {40, 10} } do
  probes[i] = { at = at, color = {255, 255, 255} }
end

return {
  size = {48, 24},
  probes = probes,
  draw = function()
    for _, mesh in ipairs(meshes) do gfx.draw { mesh = gfx.mesh(mesh), shader = shader, uniforms = { zero = 0 } } end
  end,
}
