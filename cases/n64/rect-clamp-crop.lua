-- Rectangles larger and smaller than the texture, and negative S and T.
local letter = rdpq.sprite_load("textures/letter.png", "RGBA16")

return {
  size = {100, 40},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 100, 40)
    rdpq.set_mode_standard()
    rdpq.tex_upload(0, letter, nil)
    rdpq.texture_rectangle(0, 4, 4, 36, 36, 0, 0)
    rdpq.texture_rectangle(0, 40, 4, 48, 12, 0, 0)
    rdpq.texture_rectangle(0, 40, 20, 49, 27, 5, 6)
    rdpq.texture_rectangle(0, 60, 4, 92, 36, -7, -5)
  end,
}
