-- CI4 and CI8 with their RGBA16 palettes.
local ci4 = rdpq.sprite_load("textures/sheet16.png", "CI4")
local ci8 = rdpq.sprite_load("textures/letter256.png", "CI8")

return {
  size = {64, 56},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 64, 56)
    rdpq.set_mode_standard()
    rdpq.mode_tlut("RGBA16")
    rdpq.tex_upload_tlut(ci4, 0, 16)
    assert(rdpq.tex_upload(0, ci4, nil) == 768)
    rdpq.texture_rectangle(0, 4, 4, 36, 52, 0, 0)
    rdpq.tex_upload_tlut(ci8, 0, 256)
    assert(rdpq.tex_upload(0, ci8, nil) == 256)
    rdpq.texture_rectangle(0, 42, 4, 58, 20, 0, 0)
  end,
}
