-- Uploading a whole picture to tile 0 borrows tile 1 and spoils it; a 16-bit slice does not.
local letter = rdpq.sprite_load("textures/letter.png", "RGBA16")
local sheet = rdpq.sprite_load("textures/sheet.png", "RGBA16")

return {
  size = {64, 24},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 64, 24)
    rdpq.set_mode_standard()
    rdpq.tex_upload_sub(1, sheet, {tmem_addr = 512}, 16, 0, 32, 16)
    rdpq.tex_upload_sub(0, sheet, nil, 0, 16, 16, 32)
    rdpq.texture_rectangle(1, 4, 4, 20, 20, 16, 0)
    rdpq.tex_upload(0, letter, nil)
    rdpq.allow_stale(true)
    rdpq.texture_rectangle(1, 24, 4, 40, 20, 16, 0)
    rdpq.texture_rectangle(0, 44, 4, 60, 20, 0, 0)
  end,
}
