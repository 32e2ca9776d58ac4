-- Copy mode neither clamps nor filters: past a tile's last row it reads the next texture in TMEM.
local ramp = require("_ramp")
local sprite = rdpq.sprite_load("textures/ramp.png", "RGBA16")

return {
  size = {36, 16},
  probes = {
    ramp.probe16(5, 7, 5, 15),
    ramp.probe16(5, 10, 5, 2),
    ramp.probe16(25, 10, 5, 15), -- standard mode clamps
  },
  draw = function()
    rdpq.tex_multi_begin()
    rdpq.tex_upload_sub(0, sprite, nil, 0, 8, 16, 16)
    rdpq.tex_upload_sub(2, sprite, nil, 0, 0, 16, 8)
    rdpq.tex_multi_end()
    rdpq.set_mode_copy(false)
    rdpq.mode_filter("BILINEAR")
    rdpq.texture_rectangle(0, 0, 0, 16, 16, 0.5, 8)
    rdpq.set_mode_standard()
    rdpq.texture_rectangle(0, 20, 0, 36, 16, 0, 8)
  end,
}
