-- An alpha ramp over a colour, under three blend modes.

return {
  size = {256, 24},
  golden_from = "Mesa llvmpipe 22.3.6",
  tolerance = { channel = 1, pixels = 0, reason = "drawn by another rasterizer" },
  draw = function()
    gfx.clear { color = {0.2, 0.6, 0.8, 1} }
    for row, blend in ipairs { "alpha", "premultiplied", "add" } do
      local y, clear, solid = row * 8, {0, 0, 0, 0}, {1, 0.8, 0.2, 1}
      local position = { {0, y - 8}, {256, y - 8}, {0, y}, {256, y} }
      local ramp = gfx.mesh { topology = "strip", position = position, color = { clear, solid, clear, solid } }
      gfx.draw { mesh = ramp, blend = blend }
    end
  end,
}
