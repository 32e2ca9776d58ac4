-- Shadertoy, one pass: the origin at the bottom left, the `i` uniforms, and an opaque result whatever the alpha.
local image = [[
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 uv = fragCoord / iResolution.xy, p = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
  vec3 c = 0.5 + 0.5 * cos(iTime + uv.xyx * 3.0 + vec3(0, 2, 4));
  vec2 hand = vec2(cos(iTime * 4.0), sin(iTime * 4.0)) * 0.7;
  c *= smoothstep(0.04, 0.1, length(p - hand * clamp(dot(p, hand) / dot(hand, hand), 0.0, 1.0)));
  // Along the bottom: the other uniforms, and the sign of dFdy.
  if (fragCoord.y < 12.0)
    c = uv.x < 0.5 ? vec3(float(iFrame) * 0.2 + 0.2, iTimeDelta * 36.0, iResolution.z * 0.8)
                   : vec3(0.4 + iMouse.xy + iMouse.zw, 0.6);
  float rising = dFdy(fragCoord.y);
  if (fragCoord.y < 12.0 && uv.x > 0.75) c = vec3(0.6 + 0.4 * rising, 0.8, 0);
  fragColor = vec4(c, uv.x);
}
]]

return {
  size = {128, 96},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.clear { color = {1, 0, 1, 0.4} }
    gfx.shadertoy { image = { code = image }, time = 2 }
  end,
}
