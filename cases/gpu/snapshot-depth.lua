-- A depth snapshot reads as (depth, 0, 0, 1), has all of a float's precision, and keeps what was there when it was
-- taken.
local function fragment(code)
  return gfx.shader { fragment_code = "#version 450\nin vec2 uv;\nout vec4 result;\n" .. code }
end
local bands = fragment [[
uniform sampler2D depths;
void main() {
  vec4 d = texelFetch(depths, ivec2(uv * vec2(textureSize(depths, 0))), 0);
  result = vec4(d.g, clamp((d.r - 0.5) * 4096.0, 0.0, 1.0), d.b + 0.4, d.a);
}
]]
local target = gfx.target { size = {64, 32} }

return {
  size = {128, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    gfx.draw { mesh = gfx.mesh { position = { {3.25, 2, 0.1}, {61, 9.25, 0.9}, {20.25, 61, 0.4} } },
      color = {0.2, 0.8, 0.6}, depth = "less" }
    gfx.draw { mesh = gfx.quad(24, 16, 36, 40, { z = 0.6 }), color = {0.8, 0.8, 0.2}, depth = "less" }
    gfx.draw_to(target, function()
      gfx.draw { mesh = gfx.mesh { topology = "strip",
        position = { {4, 4, 0.5}, {4, 28, 0.5}, {60, 4, 0.5 + 2^-12}, {60, 28, 0.5 + 2^-12} } }, depth = "less" }
    end)
    local fine = gfx.snapshot(target, "depth")
    gfx.draw_to(target, gfx.clear, { depth = 0.25 })
    gfx.draw { mesh = gfx.quad(64, 0, 64, 32, { uv = {0, 0.125, 0.5, 0.625} }), texture = gfx.snapshot(nil, "depth") }
    gfx.draw { mesh = gfx.quad(64, 32, 64, 32), shader = bands, uniforms = { depths = fine } }
  end,
}
