-- Each step paints one band and discards the rest, which keeps the earlier steps. The last band is never painted.
local image = [[
void mainImage(out vec4 color, in vec2 at) {
  if (int(at.x) / 8 != iFrame - 30) discard;
  color = vec4(float(iFrame * 5), (iTime - 2.0) * 360.0, iMouse.x, 0) / 255.0;
}
]]

return {
  size = {32, 16},
  probes = { { color = function(x)
    local frame = 30 + x // 8
    if frame == 33 then return 0, 0, 0, 255 end
    return frame * 5, frame * 6, 77, 255
  end } },
  draw = function()
    gfx.clear { color = {1, 0, 1, 0.5} }
    gfx.shadertoy { image = { code = image, uniforms = { iMouse = {77, 0, 0, 0} } },
      time = 2, first_frame = 30, steps = 3 }
  end,
}
