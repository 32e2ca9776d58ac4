-- Linear filtering crosses all twelve seams of a cube, whatever the wrap mode. The three belts keep away from the
-- corners.
local function fragment(code)
  return gfx.shader { fragment_code = "#version 450\nin vec2 uv;\nout vec4 result;\n" .. code }
end
-- The bytes of w x h x layers texels; f gives red, green and blue.
local function texels(w, h, layers, f)
  local list = {}
  for i = 0, w * h * layers - 1 do list[i + 1] = string.char(f(i % w, i // w % h, i // (w * h))) .. "\255" end
  return table.concat(list)
end
local cube = gfx.texture { kind = "cube", size = {4, 4}, pixels = texels(4, 4, 6, function(x, y, face)
  return face % 2 * 150 + x * 30, face // 2 * 80 + y * 30, (face * 2 + 1) % 6 * 50
end) }
local belt = fragment [[
uniform samplerCube cube;
uniform int axis;
void main() {
  float angle = uv.x * 6.2831853;
  vec3 d = vec3(cos(angle), sin(angle), (uv.y - 0.5) * 0.9);
  result = texture(cube, axis == 0 ? d : axis == 1 ? d.zxy : d.yzx);
}
]]

return {
  size = {128, 96},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    for axis, wrap in ipairs {"repeat", "clamp", "mirror"} do
      gfx.draw { mesh = gfx.quad(0, axis * 32 - 32, 128, 32), shader = belt,
        uniforms = { cube = cube, axis = axis - 1 },
        sampler = { filter = "linear", wrap = wrap } }
    end
  end,
}
