-- Greys between two steps of a 16-bit surface: with the magic square, with Bayer's pattern, and without dither.
local patterns = {
  {0, 6, 1, 7, 4, 2, 5, 3, 3, 5, 2, 4, 7, 1, 6, 0},
  {0, 4, 1, 5, 4, 0, 5, 1, 3, 7, 2, 6, 7, 3, 6, 2},
}

return {
  size = {32, 12},
  probes = { { color = function(x, y)
    local pattern = patterns[y // 4 + 1]
    local level = pattern and x // 4 > pattern[y % 4 * 4 + x % 4 + 1] and 17 or 16
    return 8 * level + level // 4, 8 * level + level // 4, 8 * level + level // 4
  end } },
  draw = function()
    rdpq.attach_clear(rdpq.surface_alloc("RGBA16", 32, 12))
    rdpq.mode_combiner("FLAT")
    for row, dither in ipairs {"SQUARE_NONE", "BAYER_BAYER", "NONE_NONE"} do
      rdpq.mode_dithering(dither)
      for step = 0, 7 do
        rdpq.set_prim_color({128 + step, 128 + step, 128 + step, 255})
        rdpq.fill_rectangle(4 * step, 4 * row - 4, 4 * step + 4, 4 * row)
      end
    end
    rdpq.detach_show()
  end,
}
