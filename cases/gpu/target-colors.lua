-- Eight colours: outputs go by location, not by order; a clear sets all; blending and color_mask apply to each.
local shader = gfx.shader { fragment_code = [[
#version 450
in vec2 uv;
layout(location = 7) out vec4 h;
layout(location = 2) out vec4 c;
layout(location = 0) out vec4 a;
layout(location = 1) out vec4 b;
layout(location = 3) out vec4 rest[4];
void main() {
  a = vec4(uv, 0, 1);
  b = vec4(0, uv, 0.8);
  c = vec4(uv.y, 0, uv.x, 0.6);
  for (int i = 0; i < 4; i++) rest[i] = vec4(float(i) / 3.0, 1.0 - uv.x, float(i % 2), 0.2 * float(i + 1));
  h = vec4(1, 1, uv.y, 0.4);
}
]] }
local target = gfx.target { size = {32, 32}, format = "rgba8", colors = 8 }

return {
  size = {128, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    gfx.draw_to(target, function()
      gfx.clear { color = {0.2, 0.2, 0.4} }
      gfx.draw { mesh = gfx.quad(2, 2, 20, 18), shader = shader, color_mask = "rgb" }
      gfx.draw { mesh = gfx.quad(12, 12, 18, 18), shader = shader, blend = "alpha" }
    end)
    for n = 0, 7 do
      gfx.draw { mesh = gfx.quad(n % 4 * 32, n // 4 * 32, 32, 32),
        texture = n == 0 and gfx.snapshot(target) or gfx.snapshot(target, n) }
    end
  end,
}
