-- A second upload lands inside the first, one row off, so the odd-row swap shows.
local letter = rdpq.sprite_load("textures/letter.png", "RGBA16")
local sheet = rdpq.sprite_load("textures/sheet.png", "RGBA16")

return {
  size = {76, 40},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 76, 40)
    rdpq.set_mode_standard()
    rdpq.tex_upload(0, letter, nil)
    rdpq.tex_upload_sub(2, sheet, {tmem_addr = 224}, 16, 16, 32, 22)
    rdpq.allow_stale(true)
    rdpq.texture_rectangle_scaled(0, 4, 4, 36, 36, 0, 0, 16, 16)
    rdpq.texture_rectangle_scaled(2, 40, 4, 72, 16, 16, 16, 32, 22)
  end,
}
