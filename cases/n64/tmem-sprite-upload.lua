-- sprite_upload loads the palette and switches the TLUT mode on and off by itself.
local ci4 = rdpq.sprite_load("textures/letter16.png", "CI4")
local ci8 = rdpq.sprite_load("textures/letter256.png", "CI8")
local rgba = rdpq.sprite_load("textures/letter.png", "RGBA16")

return {
  size = {84, 40},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 84, 40)
    rdpq.set_mode_standard()
    rdpq.sprite_upload(0, ci4, {palette = 3, s = {repeats = 2, mirror = true}})
    rdpq.texture_rectangle(0, 4, 4, 40, 36, 0, 0)
    rdpq.sprite_upload(3, ci8, nil)
    rdpq.texture_rectangle(3, 44, 4, 60, 20, 0, 0)
    rdpq.sprite_upload(0, rgba, {})
    rdpq.texture_rectangle(0, 64, 4, 80, 20, 0, 0)
  end,
}
