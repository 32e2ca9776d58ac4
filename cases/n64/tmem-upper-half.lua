-- RGBA32 keeps blue and alpha in the upper half, which a palette upload then overwrites.
local letter = rdpq.sprite_load("textures/letter.png", "RGBA32")
local palette = rdpq.sprite_load("textures/letter16.png", "CI4")

return {
  size = {76, 40},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 76, 40)
    rdpq.set_mode_standard()
    rdpq.tex_upload(0, letter, nil)
    rdpq.texture_rectangle_scaled(0, 4, 4, 36, 36, 0, 0, 16, 16)
    rdpq.tex_upload_tlut(palette, 16, 16)
    rdpq.allow_stale(true)
    rdpq.texture_rectangle_scaled(0, 40, 4, 72, 36, 0, 0, 16, 16)
  end,
}
