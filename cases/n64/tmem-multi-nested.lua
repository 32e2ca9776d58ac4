-- Only the outermost multi upload restarts at address 0, so sprite_upload can go inside one.
local ramp = require("_ramp")
local sprite = rdpq.sprite_load("textures/ramp.png", "RGBA16")

return {
  size = {44, 16},
  probes = { ramp.probe16(2, 3, 10, 3), ramp.probe16(14, 3, 2, 11), ramp.probe16(30, 3, 2, 3) },
  draw = function()
    rdpq.set_mode_standard()
    rdpq.tex_multi_begin()
    assert(rdpq.tex_upload_sub(0, sprite, nil, 8, 0, 16, 16) == 256)
    rdpq.tex_multi_begin()
    assert(rdpq.tex_upload_sub(1, sprite, nil, 0, 8, 12, 16) == 192)
    assert(rdpq.tex_multi_end() == 0)
    assert(rdpq.sprite_upload(2, sprite, nil) == 0)
    rdpq.tex_multi_end()
    rdpq.texture_rectangle(0, 0, 0, 8, 16, 8, 0)
    rdpq.texture_rectangle(1, 12, 0, 24, 8, 0, 8)
    rdpq.texture_rectangle(2, 28, 0, 44, 16, 0, 0)
  end,
}
