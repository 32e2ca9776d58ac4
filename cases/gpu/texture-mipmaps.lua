-- Without `levels`, mipmaps are means: within a layer or a face, across the slices of a 3D texture, and of decoded
-- sRGB.
local function fragment(code)
  return gfx.shader { fragment_code = "#version 450\nin vec2 uv;\nout vec4 result;\n" .. code }
end
-- The bytes of w x h x layers texels; f gives red, green and blue.
local function texels(w, h, layers, f)
  local list = {}
  for i = 0, w * h * layers - 1 do list[i + 1] = string.char(f(i % w, i // w % h, i // (w * h))) .. "\255" end
  return table.concat(list)
end
local function make(kind, size, layers, format)
  return gfx.texture { kind = kind, size = size, format = format,
    pixels = texels(4, 4, layers, function(x, y, z)
      return (x + y) % 2 * 200, x * 40 + y // 2 * 80, z * z % 5 * 56
    end) }
end
local rows = {
  { make("2d", {4, 4}, 1, "srgb8"), "sampler2D", "uv" },
  { make("array", {4, 4, 4}, 4), "sampler2DArray", "vec3(uv, 1)" },
  { make("3d", {4, 4, 4}, 4), "sampler3D", "vec3(uv, 0.4)" },
  { make("cube", {4, 4}, 6), "samplerCube", "vec3(uv.x * 2.0 - 1.0, 1, uv.y * 2.0 - 1.0)" },
}

return {
  size = {96, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    for y, row in ipairs(rows) do
      local shader =
        fragment(("uniform %s image;\nuniform float lod;\nvoid main() { result = textureLod(image, %s, lod); }")
        :format(row[2], row[3]))
      for lod = 0, 2 do
        gfx.draw { mesh = gfx.quad(lod * 32, y * 16 - 16, 32, 16), shader = shader,
          uniforms = { image = row[1], lod = lod }, sampler = { mipmap = "nearest" } }
      end
    end
  end,
}
