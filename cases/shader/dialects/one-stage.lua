-- The built-in stages know OpenGL's names for the colour and the texture coordinates, and raylib's.
local shaders = {
  gfx.shader { fragment_code = [[
uniform sampler2D image;
void main() { gl_FragColor = gl_Color * texture2DProj(image, gl_TexCoord[0]); }
]] },
  gfx.shader { vertex_code = [[
void main() { gl_Position = ftransform(); gl_TexCoord[0] = gl_MultiTexCoord0; gl_FrontColor = vec4(1, 0.5, 1, 1); }
]] },
  gfx.shader { fragment_code = [[
#version 100
precision mediump float;
varying vec2 fragTexCoord;
varying vec4 fragColor;
uniform sampler2D texture0;
void main() { gl_FragColor = texture2D(texture0, fragTexCoord) * fragColor; }
]] },
}
local halves = gfx.texture { size = {2, 1}, pixels = "\200\100\0\255\0\200\100\255" }

return {
  size = {8, 6},
  probes = { { area = {0, 0, 4, 6}, color = {200, 50, 0} }, { area = {4, 0, 4, 6}, color = {0, 100, 100} } },
  draw = function()
    for i, shader in ipairs(shaders) do
      gfx.draw {
        mesh = gfx.quad(0, 2 * i - 2, 8, 2), shader = shader, texture = halves, sampler = { filter = "nearest" },
        color = i ~= 2 and {1, 0.5, 1} or nil,
      }
    end
  end,
}
