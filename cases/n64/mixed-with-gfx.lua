-- rdpq and gfx draws land in the order of their calls, and TMEM lasts from one to the next.
local ramp = require("_ramp")
local sprite = rdpq.sprite_load("textures/ramp.png", "RGBA32")

return {
  size = {32, 16},
  probes = {
    ramp.probe(3, 5, 3, 5),
    { at = {12, 5}, color = {0, 255, 255, 255} },
    ramp.probe(18, 5, 2, 5),
  },
  draw = function()
    rdpq.set_mode_standard()
    rdpq.tex_upload(0, sprite, nil)
    rdpq.texture_rectangle(0, 0, 0, 16, 16, 0, 0)
    gfx.draw { mesh = gfx.quad(8, 4, 16, 8), color = {0, 1, 1, 0.5} }
    rdpq.texture_rectangle(0, 16, 0, 32, 16, 0, 0)
  end,
}
