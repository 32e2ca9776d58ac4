-- A shader of OpenGL 2 reads the mesh's own attributes, and matrices that follow from the ones given.
local shader = gfx.shader { vertex_code = [[
void main() {
  gl_Position = ftransform();
  gl_FrontColor = gl_Color * 4.0;
  gl_FrontSecondaryColor = vec4(gl_NormalMatrix * gl_Normal, 0.0);
  gl_TexCoord[1] = gl_TextureMatrix[1] * gl_MultiTexCoord0;
  gl_FogFragCoord = (gl_ModelViewMatrixInverse * gl_ModelViewMatrix * gl_Vertex).x;
}
]], fragment_code = [[
void main() {
  if (gl_FragCoord.y < 2.0) gl_FragColor = gl_Color * 0.5 + vec4(0.0, 0.0, 0.0, 0.5);
  else if (gl_FragCoord.y < 4.0) gl_FragColor = vec4(gl_SecondaryColor.rgb, gl_DepthRange.diff);
  else if (gl_FragCoord.y < 6.0) gl_FragColor = vec4(gl_TexCoord[1].s, gl_FogFragCoord / 8.0, 0.0, 1.0);
  else gl_FragColor = gl_LightSource[0].diffuse * gl_FrontMaterial.diffuse + gl_LightSource[1].ambient;
}
]] }
local mesh = gfx.mesh {
  position = { {0, 0}, {0, 8}, {8, 0}, {8, 8} },
  uv = { {0, 0}, {0, 1}, {1, 0}, {1, 1} },
  color = { {1, 0.1, 0}, {1, 0.1, 0}, {1, 0.1, 0}, {1, 0.1, 0} },
  normal = { {1, 0.2, 0}, {1, 0.2, 0}, {1, 0.2, 0}, {1, 0.2, 0} },
  topology = "strip",
}

return {
  size = {20, 8},
  probes = {
    { area = {0, 0, 4, 8}, color = {0, 0, 0} }, -- the model is moved right, and twice as wide
    { area = {4, 0, 16, 2}, within = 1, color = {128, 51, 0} }, -- red is clamped before it is halved
    { area = {4, 2, 16, 2}, within = 1, color = {128, 51, 0} }, -- a normal shrinks where the model grows
    { area = {4, 4, 16, 2}, within = 1, color = function(x) return 255 * (x - 3.5) / 32, 255 * (x - 3.5) / 16, 0 end },
    { area = {4, 6, 16, 2}, color = {204, 204, 255} }, -- OpenGL's white light on its grey, and our blue
  },
  draw = function()
    gfx.clear { color = {0, 0, 0} }
    gfx.draw {
      mesh = mesh,
      shader = shader,
      uniforms = {
        gl_ModelViewMatrix = mat.translate(4, 0, 0) * mat.scale(2, 1, 1),
        ["gl_TextureMatrix[1]"] = mat.scale(0.5, 1, 1),
        ["gl_LightSource[1].ambient"] = {0, 0, 1, 0},
      },
    }
  end,
}
