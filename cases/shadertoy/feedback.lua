-- A buffer reads itself for ten steps. It starts at zero, alpha too, holds floats, and is read linear and clamped.
local buffer = [[
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec4 before = texture(iChannel0, (fragCoord + vec2(-2.5, 1.25)) / iResolution.xy);
  float turn = (iTime - 3.0) * 36.0;
  vec2 at = iResolution.xy * 0.5 + vec2(58.0, 40.0) * vec2(cos(turn), sin(turn));
  float spot = smoothstep(0.0, 3.0, 11.0 - distance(fragCoord, at));
  fragColor = vec4(before.rgb * 0.9 + spot * (1.0 + 3.0 * cos(float(iFrame) * 0.7 + vec3(0, 2, 4))), before.a + 1.0);
}
]]
local image = [[
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec4 held = texture(iChannel0, fragCoord / iResolution.xy);
  fragColor = vec4(held.rgb * 0.2 + held.a * 0.03, 1);
}
]]

return {
  size = {128, 96},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.shadertoy { a = { code = buffer, channels = {"a"} }, image = { code = image, channels = {"a"} },
      time = 3, steps = 10 }
  end,
}
