-- gl_PointSize replaces point_size; gl_PointCoord counts from the top left; a point has one depth and one w.
local shader = gfx.shader { vertex_code = [[
#version 450
in vec4 position;
in float size;
uniform mat4 transform;
out float blue;
void main() {
  gl_Position = transform * position * (1.0 + float(gl_VertexID));
  gl_PointSize = size;
  blue = float(gl_VertexID) / 4.0;
}
]], fragment_code = [[
#version 450
in float blue;
out vec4 result;
void main() { result = vec4(gl_PointCoord, blue, 1); }
]] }
local points = gfx.mesh { topology = "points", attributes = { size = {32, 24, 17, 40, 18} },
  position = { {20.25, 22.25, 0.5}, {36.75, 38.25, 0.7}, {50.25, 14.75, 0.2}, {70.25, 36.75, 0.4},
    {16.25, 52.25, 0.1} } }

return {
  size = {96, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.draw { mesh = points, shader = shader, point_size = 3, depth = "less" }
  end,
}
