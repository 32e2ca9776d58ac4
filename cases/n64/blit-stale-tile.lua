-- After a blit, tile 0 describes its last strip and tile 4 reads the blitted bytes.
local big = rdpq.sprite_load("textures/big.png", "RGBA16")
local letter = rdpq.sprite_load("textures/letter.png", "RGBA16")

return {
  size = {168, 84},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 168, 84)
    rdpq.set_mode_standard()
    rdpq.tex_upload(0, letter, nil)
    rdpq.tex_upload(4, letter, {tmem_addr = 1024})
    rdpq.texture_rectangle(0, 110, 4, 126, 20, 0, 0)
    rdpq.texture_rectangle(4, 132, 4, 148, 20, 0, 0)
    rdpq.tex_blit(big, 4, 4, nil)
    rdpq.allow_stale(true)
    rdpq.texture_rectangle(0, 110, 26, 126, 42, 0, 0)
    rdpq.texture_rectangle(4, 132, 26, 148, 42, 0, 0)
    rdpq.texture_rectangle(0, 110, 50, 160, 76, 0, 55)
  end,
}
