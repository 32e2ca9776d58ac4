-- An srgb8 target stores encoded bytes, also when cleared, blends in linear light, and is decoded when read. Its alpha
-- stays linear.
local function fragment(code)
  return gfx.shader { fragment_code = "#version 450\nin vec2 uv;\nout vec4 result;\n" .. code }
end
local dark = fragment "void main() { result = vec4(vec3(floor(uv.x * 6.0) + 0.35) / (255.0 * 12.92), uv.x); }"
local ramp = fragment "uniform vec3 top;\nvoid main() { result = vec4(top * uv.x, uv.x); }"
local show = fragment [[
uniform sampler2D image;
void main() {
  vec4 c = texture(image, uv);
  vec3 dark_bytes = floor(c.rgb * 255.0 * 12.92 + 0.75);
  result = vec4(uv.y < 0.25 ? dark_bytes * 0.2 : uv.y < 0.375 ? c.aaa : sqrt(c.rgb), 1);
}
]]
local target = gfx.target { size = {96, 64}, format = "srgb8" }

return {
  size = {96, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 2, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    gfx.draw_to(target, function()
      gfx.clear { color = {0.1, 0.3, 0.05} }
      gfx.draw { mesh = gfx.quad(0, 0, 96, 24), shader = dark }
      gfx.draw { mesh = gfx.quad(0, 28, 96, 14), shader = ramp, uniforms = { top = {0.9, 0.1, 0.6} }, blend = "alpha" }
      gfx.draw { mesh = gfx.quad(0, 46, 96, 14), shader = ramp, uniforms = { top = {0.6, 0.1, 0.8} }, blend = "add" }
    end)
    gfx.draw { mesh = gfx.quad(0, 0, 96, 64), shader = show, uniforms = { image = target } }
  end,
}
