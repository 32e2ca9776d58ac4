-- Pictures larger than TMEM, blitted in strips: RGBA16, and CI8 with its palette.
local big = rdpq.sprite_load("textures/big.png", "RGBA16")
local indexed = rdpq.sprite_load("textures/big256.png", "CI8")

return {
  size = {204, 84},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 204, 84)
    rdpq.set_mode_standard()
    rdpq.tex_blit(big, 4, 4, nil)
    rdpq.mode_alphacompare(1)
    rdpq.sprite_blit(indexed, 109, 7, nil)
  end,
}
