-- Float targets keep and blend values below 0 and above 1; rgba16f (left) has 11 bits of precision, rgba32f (right) 24.
local function fragment(code)
  return gfx.shader { fragment_code = "#version 450\nin vec2 uv;\nout vec4 result;\n" .. code }
end
local write = fragment [[
uniform vec4 from, to;
void main() { result = mix(from, to, uv.x); }
]]
local fine = fragment "void main() { result = vec4(1024.25 + floor(gl_FragCoord.x / 8.0), 1024.375, 1025.125, 1); }"
local show = fragment [[
uniform sampler2D image;
void main() {
  vec4 c = texture(image, uv);
  result = vec4(c.r > 1000.0 ? (c.rgb - 1024.0) * vec3(0.15, 2, 0.5) : c.rgb / 16.0 + c.a / 32.0 + 0.4, 1);
}
]]

return {
  size = {96, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    for i, format in ipairs {"rgba16f", "rgba32f"} do
      local target = gfx.target { size = {48, 64}, format = format }
      gfx.draw_to(target, function()
        local function draw(y, blend)
          gfx.draw { mesh = gfx.quad(0, y, 48, 14), shader = write, blend = blend,
            uniforms = { from = {-4, 3, 1, 2}, to = {4, -2, 0.5, -1} } }
        end
        gfx.draw { mesh = gfx.quad(0, 2, 48, 48), shader = write,
          uniforms = { from = {2, -3, 5, 1}, to = {-1, 2, -4, 0.5} } }
        draw(8, { source = "one", destination = "one" })
        draw(28, { source = "src_alpha", destination = "one", equation = "reverse_subtract" })
        gfx.draw { mesh = gfx.quad(0, 52, 48, 12), shader = fine }
      end)
      gfx.draw { mesh = gfx.quad(i * 48 - 48, 0, 48, 64), shader = show, uniforms = { image = target } }
    end
  end,
}
