-- Back faces take gl_BackColor, and gl_ClipVertex is clipped by the planes that the draw gives.
local shader = gfx.shader { vertex_code = [[
#version 120
void main() {
  gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
  gl_ClipVertex = gl_Vertex;
  gl_FrontColor = vec4(0, 1, 0, 1);
  gl_BackColor = vec4(0, 0, 1, 1);
}
]], fragment_code = [[
#version 120
void main() { gl_FragData[0] = vec4(gl_FrontFacing, gl_Color.gba); }
]] }
local both_ways = gfx.mesh { position = { {8, -8}, {-8, 8}, {8, 24}, {8, -8}, {24, 8}, {8, 24} } }

return {
  size = {16, 8},
  probes = {
    { area = {0, 0, 8, 6}, color = {255, 255, 0} },
    { area = {8, 0, 8, 6}, color = {0, 0, 255} },
    { area = {0, 6, 16, 2}, color = {0, 0, 0} },
  },
  draw = function()
    gfx.clear { color = {0, 0, 0} }
    gfx.draw { mesh = both_ways, shader = shader, uniforms = { ["gl_ClipPlane[5]"] = {0, -1, 0, 6} } }
  end,
}
