-- Four bands: a cube map, a 3D texture, a buffer with a sampler of its own, and the sizes of the channels.
local cube = gfx.texture { kind = "cube", size = {1, 1},
  pixels = "\10\0\0\255\20\0\0\255\200\40\0\255\40\0\0\255\50\0\0\255\60\0\0\255" }
local volume = gfx.texture { kind = "3d", size = {1, 1, 3}, pixels = "\0\10\0\255\0\20\0\255\0\180\60\255" }
local image = [[
void mainImage(out vec4 color, in vec2 at) {
  if (at.x < 8.0) color = texture(iChannel0, vec3(0, 1, 0));
  else if (at.x < 16.0) color = texture(iChannel1, vec3(0.5, 0.5, 0.9));
  else if (at.x < 24.0) color = texture(iChannel3, vec2(1.0 + 2.75 / 32.0, 0.5));
  else color = vec4(iChannelResolution[1].z * 50.0, iChannelResolution[2].x, iChannelResolution[3].x * 5.0, 0) / 255.0;
}
]]
local bands = { {200, 40, 0}, {0, 180, 60}, {0, 0, 200}, {150, 0, 160} }

return {
  size = {32, 16},
  probes = { { color = function(x) return table.unpack(bands[x // 8 + 1]) end } },
  draw = function()
    gfx.shadertoy {
      b = { code = "void mainImage(out vec4 color, in vec2 at) { color = vec4(0, 0, at.x * 80.0 / 255.0, 1); }" },
      image = { code = image, channels = { cube, volume, [4] = { texture = "b", sampler = { wrap = "repeat" } } } },
    }
  end,
}
