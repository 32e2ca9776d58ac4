-- sampler2DShadow under the eight comparisons, with the shader's value on the left: nearest above, and linear, which
-- mixes results, below.
local function fragment(code)
  return gfx.shader { fragment_code = "#version 450\nin vec2 uv;\nout vec4 result;\n" .. code }
end
local target = gfx.target { size = {4, 4} }
local test = fragment [[
uniform sampler2DShadow depths;
void main() { result = vec4(texture(depths, vec3(uv, 0.5)), texture(depths, vec3(uv, 0.3)), 0.4, 1); }
]]

return {
  size = {128, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.draw_to(target, function()
      for i = 0, 15 do
        gfx.draw { mesh = gfx.quad(i % 4, i // 4, 1, 1, { z = (i + i // 8) % 3 / 4 + 0.25 }), depth = "always" }
      end
    end)
    local depths = gfx.snapshot(target, "depth")
    for x, compare in ipairs {"never", "less", "less_equal", "equal", "not_equal", "greater_equal", "greater",
      "always"} do
      for y, filter in ipairs {"nearest", "linear"} do
        gfx.draw { mesh = gfx.quad(x * 16 - 16, y * 32 - 32, 16, 32), shader = test,
          uniforms =
            { depths = { texture = depths, sampler = { compare = compare, filter = filter, wrap = "clamp" } } } }
      end
    end
  end,
}
