-- A multi upload packs four textures and fills TMEM to the last byte.
local sheet = rdpq.sprite_load("textures/sheet.png", "RGBA16")
local letter = rdpq.sprite_load("textures/letter.png", "RGBA16")
local grey = rdpq.sprite_load("textures/grey.png", "IA8")

return {
  size = {112, 56},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 112, 56)
    rdpq.set_mode_standard()
    rdpq.tex_multi_begin()
    assert(rdpq.tex_upload(0, sheet, nil) == 3072)
    assert(rdpq.tex_upload(1, grey, nil) == 256)
    assert(rdpq.tex_upload(2, letter, nil) == 512)
    assert(rdpq.tex_upload_sub(3, sheet, nil, 16, 20, 32, 28) == 256)
    rdpq.tex_multi_end()
    rdpq.texture_rectangle(0, 4, 4, 36, 52, 0, 0)
    rdpq.texture_rectangle(1, 42, 4, 58, 20, 0, 0)
    rdpq.texture_rectangle(2, 64, 4, 80, 20, 0, 0)
    rdpq.texture_rectangle(3, 86, 4, 102, 12, 16, 20)
  end,
}
