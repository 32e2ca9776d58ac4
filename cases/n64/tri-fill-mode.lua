-- Triangles in fill mode, as in the tutorial: every touched pixel of a row is painted.

return {
  size = {128, 64},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 128, 64)
    rdpq.set_mode_fill({0, 255, 0, 0})
    rdpq.triangle("FILL", {8, 6}, {58, 56}, {8, 56})
    rdpq.set_mode_fill({255, 160, 0, 255})
    rdpq.triangle("FILL", {70.25, 10.5}, {121, 21.75}, {84.5, 57})
  end,
}
