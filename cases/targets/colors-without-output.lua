-- A colour that the shader has no output for keeps what it holds, and a draw with no shader writes only colour 0.
local second = gfx.shader { fragment_code = [[
#version 450
layout(location = 1) out vec3 result;
void main() { result = vec3(0, 1, 0); }
]] }
local expected = { {255, 0, 0}, {0, 255, 0}, {0, 0, 255} }

return {
  size = {24, 32},
  probes = { { color = function(x) return table.unpack(expected[x // 8 + 1]) end } },
  draw = function()
    for row, format in ipairs {"rgba8", "srgb8", "rgba16f", "rgba32f"} do
      local target = gfx.target { size = {8, 8}, format = format, colors = 3 }
      gfx.draw_to(target, function()
        gfx.clear { color = {0, 0, 1} }
        gfx.draw { mesh = gfx.quad(0, 0, 8, 8), color = {1, 0, 0} }
        gfx.draw { mesh = gfx.quad(0, 0, 8, 8), shader = second }
      end)
      for n = 0, 2 do gfx.draw { mesh = gfx.quad(8 * n, 8 * row - 8, 8, 8), texture = gfx.snapshot(target, n) } end
    end
  end,
}
