-- `levels` gives each mipmap level its own texels, for every kind. Columns: textureLod from 0 to 3, with mipmap
-- nearest and linear.
local function fragment(code)
  return gfx.shader { fragment_code = "#version 450\nin vec2 uv;\nout vec4 result;\n" .. code }
end
-- The bytes of w x h x layers texels; f gives red, green and blue.
local function texels(w, h, layers, f)
  local list = {}
  for i = 0, w * h * layers - 1 do list[i + 1] = string.char(f(i % w, i // w % h, i // (w * h))) .. "\255" end
  return table.concat(list)
end
local function make(kind, size, layers)
  local levels = {}
  for level = 0, 2 do
    levels[level + 1] = texels(4 >> level, 4 >> level, layers(level), function(x, y, z)
      return level * 120, x * 50 + y * 30, 250 - z * 40 - level * 20
    end)
  end
  return gfx.texture { kind = kind, size = size, levels = levels }
end
local rows = {
  { make("2d", {4, 4}, function() return 1 end), "sampler2D", "uv" },
  { make("array", {4, 4, 3}, function() return 3 end), "sampler2DArray", "vec3(uv, 2)" },
  { make("3d", {4, 4, 4}, function(level) return 4 >> level end), "sampler3D", "vec3(uv, 0.8)" },
  { make("cube", {4, 4}, function() return 6 end), "samplerCube", "vec3(uv.x * 2.0 - 1.0, -1, 1.0 - uv.y * 2.0)" },
}

return {
  size = {128, 96},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    for y, row in ipairs(rows) do
      local shader =
        fragment(("uniform %s image;\nuniform float lod;\nvoid main() { result = textureLod(image, %s, lod); }")
        :format(row[2], row[3]))
      for x, lod in ipairs {0, 0.25, 0.75, 1, 1.25, 1.75, 2, 3} do
        for i, mipmap in ipairs {"nearest", "linear"} do
          gfx.draw { mesh = gfx.quad(x * 16 - 16, y * 24 + i * 12 - 36, 16, 12), shader = shader,
            uniforms = { image = row[1], lod = lod }, sampler = { mipmap = mipmap } }
        end
      end
    end
  end,
}
