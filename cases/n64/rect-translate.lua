-- translate: whole, fractional, with wrapping, and negative on a wrapping slice.
local sheet = rdpq.sprite_load("textures/sheet.png", "RGBA16")

return {
  size = {148, 40},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 148, 40)
    rdpq.set_mode_standard()
    rdpq.tex_upload_sub(0, sheet, {s = {translate = 5}, t = {translate = 9}}, 0, 0, 16, 16)
    rdpq.texture_rectangle(0, 4, 4, 36, 36, 0, 0)
    rdpq.tex_upload_sub(0, sheet, {s = {translate = 2.5}, t = {translate = 0.75}}, 0, 0, 16, 16)
    rdpq.texture_rectangle_scaled(0, 40, 4, 72, 36, 0, 0, 20, 20)
    rdpq.tex_upload_sub(0, sheet, {s = {translate = 6, repeats = math.huge}, t = {translate = 3}}, 0, 0, 16, 16)
    rdpq.texture_rectangle(0, 76, 4, 108, 36, 0, 0)
    rdpq.tex_upload_sub(0, sheet, {s = {translate = -4, repeats = math.huge}}, 16, 16, 32, 32)
    rdpq.texture_rectangle(0, 112, 4, 144, 36, 16, 16)
  end,
}
