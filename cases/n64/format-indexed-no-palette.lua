-- A PNG without a palette loads as CI8 when its colours fit, here exactly; it then draws as RGBA16 does.
local ramp = require("_ramp")
local indexed = rdpq.sprite_load("textures/ramp.png", "CI8")

return {
  size = {36, 16},
  probes = {
    ramp.probe16(0, 0, 0, 0),
    ramp.probe16(7, 9, 7, 9),
    ramp.probe16(15, 15, 15, 15),
    { at = {27, 9}, color = {151, 151, 151, 255} }, -- colours are numbered as they appear: 9 * 16 + 7
  },
  draw = function()
    rdpq.set_mode_standard()
    rdpq.sprite_upload(0, indexed, nil)
    rdpq.texture_rectangle(0, 0, 0, 16, 16, 0, 0)
    rdpq.mode_tlut("NONE")
    rdpq.texture_rectangle(0, 20, 0, 36, 16, 0, 0)
  end,
}
