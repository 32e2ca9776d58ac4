-- Enlarged and reduced rectangles, with steps that the fixed-point format cannot hold exactly.
local letter = rdpq.sprite_load("textures/letter.png", "RGBA16")

return {
  size = {208, 136},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 208, 136)
    rdpq.set_mode_standard()
    rdpq.tex_upload(0, letter, nil)
    rdpq.texture_rectangle_scaled(0, 4, 4, 132, 132, 0, 0, 16, 16)
    rdpq.texture_rectangle_scaled(0, 138, 4, 186, 52, 0, 0, 16, 16)
    rdpq.texture_rectangle_scaled(0, 192, 4, 203, 11, 0, 0, 16, 16)
    rdpq.texture_rectangle_scaled(0, 138.25, 58.5, 199.75, 95, 2.5, 1, 13, 15.25)
    rdpq.texture_rectangle_scaled(0, 138, 102, 198, 132, -4, -4, 24, 20)
  end,
}
