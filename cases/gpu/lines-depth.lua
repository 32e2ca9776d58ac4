-- Along a line, colour is interpolated with perspective and depth without; lines are clipped to 0 <= z <= w.
local function line(x0, y0, z0, x1, y1, z1, w)
  return gfx.mesh { topology = "lines", position = { {x0, y0, z0, 1}, {x1 * w, y1 * w, z1 * w, w} },
    color = { {1, 0.6, 0.2}, {0.4, 0.8, 0.8} } }
end

return {
  size = {128, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "rounding differs between rasterizers" },
  draw = function()
    gfx.draw { mesh = gfx.quad(32, 0, 64, 40, { z = 0.5 }), color = {0.2, 0.2, 0.4}, depth = "less" }
    for i = 0, 3 do
      gfx.draw { mesh = line(4.5, 3.5 + i * 8, 0.1, 123.5, 3.5 + i * 10, 0.1 + 0.4 * 119 / (40.5 + i * 14), 1 + i / 2),
        depth = "less", scissor = {0, 0, 90, 40} }
    end
    -- The near and far planes cut these two under the grey bars.
    gfx.draw { mesh = line(4.5, 46.5, -0.25, 123.5, 46.5, 1.25, 1) }
    gfx.draw { mesh = line(123.5, 56.5, -0.25, 4.5, 56.5, 1.25, 2) }
    gfx.draw { mesh = gfx.quad(22, 44, 4, 16), color = {0.4, 0.4, 0.4} }
    gfx.draw { mesh = gfx.quad(102, 44, 4, 16), color = {0.4, 0.4, 0.4} }
  end,
}
