-- A scaled blit of a large picture: each strip is rounded on its own; filtering overlaps the strips.
local big = rdpq.sprite_load("textures/big.png", "RGBA16")

return {
  size = {280, 108},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 280, 108)
    rdpq.set_mode_standard()
    rdpq.tex_blit(big, 4, 4, {scale_x = 1.25, scale_y = 1.3125})
    rdpq.mode_filter("BILINEAR")
    rdpq.tex_blit(big, 140, 4, {scale_x = 1.25, scale_y = 1.3125, filtering = true})
  end,
}
