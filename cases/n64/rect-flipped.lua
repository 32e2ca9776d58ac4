-- Swapped corners flip the picture, plain (top) and scaled (bottom); the two are placed differently.
local letter = rdpq.sprite_load("textures/letter.png", "RGBA16")

return {
  size = {152, 64},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 152, 64)
    rdpq.set_mode_standard()
    rdpq.tex_upload(0, letter, nil)
    rdpq.texture_rectangle(0, 4, 4, 20, 20, 0, 0)
    rdpq.texture_rectangle(0, 56, 4, 40, 20, 0, 0)
    rdpq.texture_rectangle(0, 76, 20, 92, 4, 0, 0)
    rdpq.texture_rectangle(0, 128, 20, 112, 4, 0, 0)
    rdpq.texture_rectangle_scaled(0, 4, 28, 36, 60, 16, 0, 0, 16)
    rdpq.texture_rectangle_scaled(0, 72, 28, 40, 60, 0, 0, 16, 16)
    rdpq.texture_rectangle_scaled(0, 76, 60, 108, 28, 0, 0, 16, 16)
    rdpq.texture_rectangle_scaled(0, 141, 55, 112, 28, 0, 0, 16, 16)
  end,
}
