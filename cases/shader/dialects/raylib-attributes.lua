-- raylib's attributes are the mesh's usual ones, unless the mesh has its own of those names.
local shader = gfx.shader { vertex_code = [[
#version 100
attribute vec3 vertexPosition, vertexNormal;
attribute vec2 vertexTexCoord;
attribute vec4 vertexColor;
varying vec4 color;
void main() {
  color = vec4(vertexTexCoord.x, vertexNormal.y, vertexColor.b, 1.0);
  gl_Position = vec4(vertexPosition, 1.0);
}
]] }

local function thrice(value) return {value, value, value} end
local ALL, RIGHT = {{-1, -1}, {3, -1}, {-1, 3}}, {{0, -1}, {3, -1}, {0, 3}}

return {
  size = {8, 4},
  probes = { { area = {0, 0, 4, 4}, color = {51, 102, 255} }, { area = {4, 0, 4, 4}, color = {153, 204, 0} } },
  draw = function()
    local usual = gfx.mesh { position = ALL, uv = thrice {0.2, 0}, normal = thrice {0, 0.4, 0} }
    local own = gfx.mesh {
      position = ALL,
      attributes = {
        vertexPosition = RIGHT, vertexTexCoord = thrice(0.6), vertexNormal = thrice {0, 0.8}, vertexColor = thrice(0),
      },
    }
    gfx.draw { mesh = usual, shader = shader }
    gfx.draw { mesh = own, shader = shader }
  end,
}
