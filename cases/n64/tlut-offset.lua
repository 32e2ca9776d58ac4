-- Short palettes (5 and 11 colours) written over parts of a full one.
local ci8 = rdpq.sprite_load("textures/letter256.png", "CI8")
local patch = rdpq.sprite_load("textures/letter16.png", "CI4")

return {
  size = {76, 40},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 76, 40)
    rdpq.set_mode_standard()
    rdpq.mode_tlut("RGBA16")
    rdpq.tex_upload_tlut(ci8, 0, 256)
    rdpq.tex_upload(0, ci8, nil)
    rdpq.texture_rectangle_scaled(0, 4, 4, 36, 36, 0, 0, 16, 16)
    rdpq.tex_upload_tlut(patch, 3, 5)
    rdpq.tex_upload_tlut(patch, 242, 11)
    rdpq.allow_stale(true)
    rdpq.texture_rectangle_scaled(0, 40, 4, 72, 36, 0, 0, 16, 16)
  end,
}
