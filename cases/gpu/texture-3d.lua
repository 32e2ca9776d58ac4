-- A 3D texture cut along w, nearest (left) and linear (right), with wrap_w repeat, clamp and mirror.
local function fragment(code)
  return gfx.shader { fragment_code = "#version 450\nin vec2 uv;\nout vec4 result;\n" .. code }
end
-- The bytes of w x h x layers texels; f gives red, green and blue.
local function texels(w, h, layers, f)
  local list = {}
  for i = 0, w * h * layers - 1 do list[i + 1] = string.char(f(i % w, i // w % h, i // (w * h))) .. "\255" end
  return table.concat(list)
end
local volume = gfx.texture { kind = "3d", size = {4, 2, 4},
  pixels = texels(4, 2, 4, function(x, y, z) return x * 80, y * 120 + (x + z) % 2 * 100, z * 85 end) }
local slice = fragment [[
uniform sampler3D volume;
void main() { result = texture(volume, vec3(uv.y, 0.125 + uv.y * 0.5, uv.x * 4.0 - 1.5)); }
]]

return {
  size = {128, 96},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    for row, wrap in ipairs {"repeat", "clamp", "mirror"} do
      for column, filter in ipairs {"nearest", "linear"} do
        gfx.draw { mesh = gfx.quad(column * 64 - 64, row * 32 - 32, 64, 32), shader = slice,
          uniforms = { volume = volume },
          sampler = { filter = filter, wrap_u = "clamp", wrap_v = "clamp", wrap_w = wrap } }
      end
    end
  end,
}
