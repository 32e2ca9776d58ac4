-- Setting a mode resets every mode_* setting, and keeps TMEM, the scissor and the primitive colour.
local ramp = require("_ramp")
local sprite = rdpq.sprite_load("textures/ramp.png", "RGBA32")

return {
  size = {40, 16},
  probes = {
    ramp.probe(3, 5, 3, 5),
    { at = {20, 5}, color = {200, 100, 50, 255} },
    { at = {36, 5}, color = {0, 0, 0, 255} },
  },
  draw = function()
    rdpq.tex_upload(0, sprite, nil)
    rdpq.set_scissor(0, 0, 36, 16)
    rdpq.set_prim_color({200, 100, 50, 10})
    rdpq.mode_combiner("TEX_FLAT")
    rdpq.mode_filter("BILINEAR")
    rdpq.mode_tlut("IA16")
    rdpq.mode_blender("MULTIPLY")
    rdpq.mode_alphacompare(200)
    rdpq.set_mode_standard()
    rdpq.texture_rectangle(0, 0, 0, 16, 16, 0.5, 0.5)
    rdpq.mode_combiner("FLAT")
    rdpq.fill_rectangle(20, 0, 40, 16)
  end,
}
