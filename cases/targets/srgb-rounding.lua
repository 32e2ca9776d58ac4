-- An srgb8 target stores the nearest byte. Column x gets the linear values that encode to x - 0.49 (red) and x + 0.49
-- (green), so both must give x, and to x + 0.51 (blue), which must give the next. The lower rows are then blended 20
-- times with a colour that adds nothing, which must move no byte.
local fragment = require "_fragment"
local function linear(byte)
  local e = byte / 255
  return e <= 0.04045 and e / 12.92 or ((e + 0.055) / 1.055) ^ 2.4
end
local show = fragment [[
uniform sampler2D image;
void main() {
  vec3 c = texelFetch(image, ivec2(gl_FragCoord.xy), 0).rgb;
  result = vec4(mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308))), 1);
}
]]
local target = gfx.target { size = {256, 8}, format = "srgb8" }

return {
  size = {256, 8},
  probes = { { color = function(x) return x, x, math.min(x + 1, 255) end } },
  draw = function()
    gfx.draw_to(target, function()
      for x = 0, 255 do
        gfx.draw { mesh = gfx.quad(x, 0, 1, 8), color = {linear(x - 0.49), linear(x + 0.49), linear(x + 0.51)} }
      end
      for _ = 1, 20 do gfx.draw { mesh = gfx.quad(0, 4, 256, 4), color = {1, 1, 1, 0}, blend = "alpha" } end
    end)
    gfx.draw { mesh = gfx.quad(0, 0, 256, 8), shader = show, uniforms = { image = target } }
  end,
}
