-- Blit parameters: sub-rectangle, flips, hot spot and scales.
local sheet = rdpq.sprite_load("textures/sheet.png", "RGBA16")

return {
  size = {176, 96},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 176, 96)
    rdpq.set_mode_standard()
    rdpq.tex_blit(sheet, 4, 4, {s0 = 16, t0 = 16, width = 16, height = 16})
    rdpq.tex_blit(sheet, 24, 4, {s0 = 16, t0 = 16, width = 16, height = 16, flip_x = true})
    rdpq.tex_blit(sheet, 44, 4, {s0 = 3, t0 = 5, width = 21, height = 13, flip_y = true})
    rdpq.tex_blit(sheet, 20, 52, {cx = 16, cy = 24, flip_x = true, flip_y = true})
    rdpq.tex_blit(sheet, 42, 28, {scale_x = 0.5, scale_y = 0.75})
    rdpq.tex_blit(sheet, 72, 4, {scale_x = 2, scale_y = 1.5})
    rdpq.tex_blit(sheet, 140, 4, {width = 16, height = 16, scale_x = 2, scale_y = 2, flip_x = true})
    rdpq.tex_blit(sheet, 172, 44, {scale_x = -1})
  end,
}
