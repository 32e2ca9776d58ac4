-- Shadertoy with two texture channels, each with its own sampler, and iChannelResolution. The flag must stand upright.
local rows = { "#######.", "#....##.", "#######.", "#.......", "#.......", "###....." }
local flag = gfx.texture { size = {8, 6}, origin = "bottom_left",
  pixels = function(x, y)
    if rows[y + 1]:sub(x + 1, x + 1) == "#" then return 255, 220 - y * 30, 60 end
    return 20, 40 + x * 10, 120
  end }
local waves = gfx.texture { size = {4, 4}, origin = "bottom_left",
  pixels = function(x, y) return x * 60 + 40, y * 60 + 40, (x + y) % 2 * 120 + 60 end }
local image = [[
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 uv = fragCoord / iResolution.xy;
  vec2 cell = (fragCoord - vec2(8, 32)) / 8.0;
  fragColor = texture(iChannel1, uv * 2.0 + 0.1 * sin(uv.yx * 9.0 + iTime));
  if (all(greaterThan(cell, vec2(0))) && all(lessThan(cell, iChannelResolution[0].xy)))
    fragColor = textureLod(iChannel0, cell / iChannelResolution[0].xy, 0.0);
  if (fragCoord.y < 8.0) fragColor = vec4(iChannelResolution[1].xy / 10.0, iChannelResolution[0].x / 10.0, 1);
}
]]

return {
  size = {128, 96},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    gfx.shadertoy { time = 1, image = { code = image, channels = {
      { texture = flag, sampler = { filter = "nearest", wrap = "clamp" } },
      { texture = waves, sampler = { filter = "linear", wrap = "mirror" } },
    } } }
  end,
}
