-- A snapshot holds the picture as it was, across tiles; later draws keep the picture's colour and depth.
return {
  size = {160, 144},
  probes = {
    { at = {20, 133}, color = {102, 51, 0, 255} }, -- row 10 of the snapshot, flipped and dimmed
    { at = {20, 10}, color = {255, 255, 255, 255} }, -- drawn over after the snapshot
    { at = {140, 80}, color = {0, 102, 102, 255} },
    { at = {120, 50}, color = {0, 255, 255, 255} }, -- depth from before the snapshot hides the white
    { at = {80, 50}, color = {255, 255, 255, 255} },
  },
  draw = function()
    gfx.clear { color = {0, 0, 0.4} }
    gfx.draw { mesh = gfx.quad(8, 4, 62, 30), color = {1, 128 / 255, 0} }
    gfx.draw { mesh = gfx.quad(100, 40, 50, 30, { z = 0.25 }), color = {0, 1, 1}, depth = "less" }
    local before = gfx.snapshot()
    gfx.draw { mesh = gfx.quad(0, 8, 160, 4), color = {1, 1, 1} }
    gfx.draw { mesh = gfx.quad(0, 48, 160, 4, { z = 0.5 }), color = {1, 1, 1}, depth = "less" }
    gfx.draw { mesh = gfx.quad(0, 72, 160, 72, { uv = {0, 0.5, 1, 0} }), texture = before, color = {0.4, 0.4, 0.4} }
  end,
}
