-- A 1D texture is one row, a rectangle's coordinates count texels, and shadow2D gives a grey.
local shader = gfx.shader { fragment_code = [[
#version 120
#extension GL_ARB_shader_texture_lod : require
uniform sampler1D row;
uniform sampler2DRect texels;
uniform sampler2DShadow depths;
void main() {
  float x = gl_FragCoord.x;
  if (gl_FragCoord.y < 1.0) gl_FragColor = texture1D(row, x / 4.0);
  else if (gl_FragCoord.y < 2.0) gl_FragColor = texture1DProjGradARB(row, vec2(x, 4.0), 0.0, 0.0);
  else if (gl_FragCoord.y < 3.0) gl_FragColor = texture2DRect(texels, vec2(x, 0.5));
  else gl_FragColor = shadow2D(depths, vec3(0.5, 0.5, x / 4.0));
}
]] }
local ramp = gfx.texture { size = {4, 1}, pixels = function(x) return 60 * x, 200, 0 end }
local half_way = gfx.texture { size = {1, 1}, format = "depth", pixels = string.pack("<f", 0.5) }

return {
  size = {4, 4},
  probes = {
    { area = {0, 0, 4, 3}, color = function(x) return 60 * x, 200, 0 end },
    { area = {0, 3, 2, 1}, color = {255, 255, 255} },
    { area = {2, 3, 2, 1}, color = {0, 0, 0} },
  },
  draw = function()
    local depths = { texture = half_way, sampler = { compare = "less" } }
    gfx.draw { mesh = gfx.quad(0, 0, 4, 4), shader = shader, uniforms = { row = ramp, texels = ramp, depths = depths } }
  end,
}
