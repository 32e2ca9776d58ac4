-- mode_pop brings back the combiner and the blender, but no colour.
return {
  size = {24, 8},
  probes = {
    { area = {0, 0, 8, 8}, color = {0, 0, 200} },
    { area = {8, 0, 8, 8}, color = {0, 160, 0} },
    { area = {16, 0, 8, 8}, color = {0, 80, 0} },
  },
  draw = function()
    rdpq.mode_combiner("FLAT")
    rdpq.mode_blender("MULTIPLY")
    rdpq.set_prim_color({255, 0, 0, 255})
    rdpq.mode_push()
    rdpq.mode_blender(nil)
    rdpq.mode_push()
    rdpq.set_mode_fill({0, 0, 200, 255})
    rdpq.set_prim_color({0, 160, 0, 128})
    rdpq.fill_rectangle(0, 0, 8, 8)
    rdpq.mode_pop()
    rdpq.fill_rectangle(8, 0, 16, 8)
    rdpq.mode_pop()
    rdpq.fill_rectangle(16, 0, 24, 8)
  end,
}
