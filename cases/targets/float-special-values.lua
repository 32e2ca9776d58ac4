-- Infinity, NaN and -0 in float targets, rgba32f above and rgba16f below. Each column draws a value over another, and
-- shows the top two bytes of the float that is left, so a NaN with the machine's own sign would show.
local fragment = require "_fragment"
local INFINITY, MINUS_INFINITY, NAN, MINUS_ZERO = {1, 0}, {-1, 0}, {0, 0}, {0, -1}
local sum = { source = "one", destination = "one" }
local columns = { -- what is stored and what is drawn, as fractions; the blend; the bits
  { {1, 1}, NAN, "none", 0x7fc0 },
  { {1, 1}, MINUS_ZERO, "none", 0x8000 },
  { INFINITY, MINUS_INFINITY, sum, 0x7fc0 },
  { INFINITY, {1, 1}, sum, 0x7f80 },
  { NAN, {2, 1}, { source = "one", destination = "zero" }, 0x4000 },
  { {2, 1}, INFINITY, { source = "zero", destination = "one" }, 0x4000 },
  { {2, 1}, NAN, { equation = "min" }, 0x4000 },
  { NAN, {2, 1}, { equation = "max" }, 0x7fc0 },
  { {0, 1}, {3, 1}, { source = "constant_color", constant = {-2, 0, 0} }, 0xc0c0 },
}
local write = fragment "uniform vec2 fraction;\nvoid main() { result = vec4(fraction.x / fraction.y); }"
local show = fragment [[
uniform sampler2D image;
void main() {
  uint bits = floatBitsToUint(texelFetch(image, ivec2(gl_FragCoord.x, 0), 0).r);
  result = vec4(bits >> 24, bits >> 16 & 255u, bits & 255u, 255) / 255.0;
}
]]

return {
  size = {4 * #columns, 8},
  probes = { { color = function(x)
    local bits = columns[x // 4 + 1][4]
    return bits >> 8, bits & 255, 0
  end } },
  draw = function()
    for row, format in ipairs {"rgba32f", "rgba16f"} do
      local target = gfx.target { size = {4 * #columns, 1}, format = format }
      for i, column in ipairs(columns) do
        local mesh = gfx.quad(4 * i - 4, 0, 4, 1)
        gfx.draw_to(target, function()
          gfx.draw { mesh = mesh, shader = write, uniforms = { fraction = column[1] } }
          gfx.draw { mesh = mesh, shader = write, uniforms = { fraction = column[2] }, blend = column[3] }
        end)
      end
      gfx.draw { mesh = gfx.quad(0, 4 * row - 4, 4 * #columns, 4), shader = show, uniforms = { image = target } }
    end
  end,
}
