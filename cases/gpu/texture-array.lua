-- An array's layer is rounded and clamped, never mixed or wrapped; texelFetch and textureSize see three dimensions.
local function fragment(code)
  return gfx.shader { fragment_code = "#version 450\nin vec2 uv;\nout vec4 result;\n" .. code }
end
-- The bytes of w x h x layers texels; f gives red, green and blue.
local function texels(w, h, layers, f)
  local list = {}
  for i = 0, w * h * layers - 1 do list[i + 1] = string.char(f(i % w, i // w % h, i // (w * h))) .. "\255" end
  return table.concat(list)
end
local layers = gfx.texture { kind = "array", size = {4, 2, 3}, pixels = texels(4, 2, 3, function(x, y, z)
  return x * 80, y * 200 + z * 20, z * 127
end) }
local sample = fragment [[
uniform sampler2DArray layers;
uniform float layer;
void main() { result = texture(layers, vec3(uv * 2.0 - 0.5, layer)); }
]]
local fetch = fragment [[
uniform sampler2DArray layers;
void main() {
  ivec3 size = textureSize(layers, 0);
  int x = int(uv.x * float(size.x * size.z));
  result = texelFetch(layers, ivec3(x % size.x, int(uv.y * float(size.y)), x / size.x), 0);
}
]]

return {
  size = {128, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    for i, layer in ipairs {-2, 0, 0.4, 0.6, 1.3, 1.7, 2, 4} do
      local uniforms = { layers = layers, layer = layer }
      gfx.draw { mesh = gfx.quad(i * 16 - 16, 0, 16, 16), shader = sample, uniforms = uniforms }
      gfx.draw { mesh = gfx.quad(i * 16 - 16, 16, 16, 32), shader = sample, uniforms = uniforms,
        sampler = { filter = "linear", wrap_u = "clamp", wrap_v = "mirror" } }
    end
    gfx.draw { mesh = gfx.quad(4, 50, 120, 12), shader = fetch, uniforms = { layers = layers } }
  end,
}
