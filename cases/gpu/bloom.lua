-- HDR bloom: lights far above 1 in a float target, blurred at half size, added back and tone mapped.
local function fragment(code)
  return gfx.shader { fragment_code = "#version 450\nin vec2 uv;\nout vec4 result;\n" .. code }
end
local lights = fragment [[
void main() {
  vec2 p = (uv - 0.5) * vec2(160, 120);
  vec3 c = mix(vec3(0.01, 0.015, 0.05), vec3(0.08, 0.03, 0.06), uv.y);
  c += vec3(9, 1.2, 3) * smoothstep(0.0, 1.5, 1.8 - abs(length(p) - 30.0));
  for (int i = 0; i < 7; i++) {
    vec2 at = vec2(float(i - 3) * 20.0, 38.0 * sin(float(i) * 1.9 + 0.6));
    c += mix(vec3(0.15, 0.6, 1), vec3(1, 0.6, 0.1), float(i) / 6.0) * exp2(float(i) - 0.5) *
      smoothstep(0.0, 1.5, 4.0 - distance(p, at));
  }
  result = vec4(c, 1);
}
]]
local bright = fragment [[
uniform sampler2D image;
void main() { result = max(texture(image, uv) - 1.0, 0.0); }
]]
local blur = fragment [[
uniform sampler2D image;
uniform vec2 stride;
void main() {
  result = vec4(0);
  for (int i = -6; i <= 6; i++) result += texture(image, uv + stride * float(i)) * exp(float(-i * i) / 10.0) / 5.6;
}
]]
local tone_map = fragment [[
uniform sampler2D image, glow;
void main() {
  vec3 c = texelFetch(image, ivec2(gl_FragCoord.xy), 0).rgb + texture(glow, uv).rgb * 0.5;
  result = vec4(pow(c * (2.51 * c + 0.03) / (c * (2.43 * c + 0.59) + 0.14), vec3(1.0 / 2.2)), 1);
}
]]

return {
  size = {160, 120},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    local function fill(shader, uniforms)
      gfx.draw { mesh = gfx.quad(0, 0, gfx.size()), shader = shader, uniforms = uniforms,
        sampler = { filter = "linear", wrap = "clamp" } }
    end
    local function pass(width, height, shader, uniforms)
      local target = gfx.target { size = {width, height}, format = "rgba16f" }
      gfx.draw_to(target, fill, shader, uniforms)
      return target
    end
    local image = pass(160, 120, lights)
    local glow = pass(80, 60, bright, { image = image })
    for _, stride in ipairs { {1.5 / 80, 0}, {0, 1.5 / 60} } do
      glow = pass(80, 60, blur, { image = glow, stride = stride })
    end
    fill(tone_map, { image = image, glow = glow })
  end,
}
