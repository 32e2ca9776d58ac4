-- Blended flat triangles: shared edges are drawn once; both windings, a sliver, one off the edge.

return {
  size = {128, 72},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 128, 72)
    rdpq.set_mode_standard()
    rdpq.mode_combiner("FLAT")
    rdpq.mode_blender("MULTIPLY")
    local ring = {{8, 8}, {37, 4.25}, {66.5, 12}, {62, 60.75}, {30, 66}, {4.75, 44}}
    for i = 1, #ring do
      rdpq.set_prim_color({255 - i * 30, i * 40, i % 2 * 255, 170})
      rdpq.triangle("FILL", {34, 33}, ring[i], ring[i % #ring + 1])
    end
    rdpq.set_prim_color({255, 255, 255, 255})
    rdpq.triangle("FILL", {74, 6}, {74, 30}, {98, 6})
    rdpq.triangle("FILL", {72.3, 66.1}, {110.9, 20.6}, {75.2, 66.9})
    rdpq.triangle("FILL", {104, 50}, {140, -8}, {120, 80})
  end,
}
