-- RGBA32 and RGBA16 from one picture; alpha is ignored when nothing tests or blends it.
local rgba32 = rdpq.sprite_load("textures/alpha.png", "RGBA32")
local rgba16 = rdpq.sprite_load("textures/alpha.png", "RGBA16")

return {
  size = {80, 40},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 80, 40)
    rdpq.set_mode_standard()
    assert(rdpq.tex_upload(0, rgba32, nil) == 512)
    rdpq.texture_rectangle_scaled(0, 4, 4, 36, 36, 0, 0, 16, 16)
    assert(rdpq.tex_upload(0, rgba16, nil) == 512)
    rdpq.texture_rectangle_scaled(0, 44, 4, 76, 36, 0, 0, 16, 16)
  end,
}
