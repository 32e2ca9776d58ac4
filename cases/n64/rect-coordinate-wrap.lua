-- Coordinates are 16 bits: past texel 1023 they turn negative, and a left shift wraps them sooner.
local ramp = require("_ramp")
local sprite = rdpq.sprite_load("textures/ramp.png", "RGBA32")

return {
  size = {32, 32},
  probes = {
    ramp.probe(15, 3, 15, 3), -- s = 1023 clamps to the last column
    ramp.probe(16, 3, 0, 3), -- s = 1024 is -1024
    ramp.probe(15, 19, 15, 3), -- 255 * 4
    ramp.probe(16, 19, 0, 3), -- 256 * 4
  },
  draw = function()
    rdpq.set_mode_standard()
    rdpq.tex_upload(0, sprite, nil)
    rdpq.texture_rectangle(0, 0, 0, 32, 16, 1008, 0)
    rdpq.tex_upload(0, sprite, {s = {scale_log = -2}})
    rdpq.texture_rectangle(0, 0, 16, 32, 32, 240, 0)
  end,
}
