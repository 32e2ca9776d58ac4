-- Rectangles cut by the picture edges and by a scissor, in standard and fill mode.
local letter = rdpq.sprite_load("textures/letter.png", "RGBA16")

return {
  size = {96, 64},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 96, 64)
    rdpq.set_mode_standard()
    rdpq.tex_upload(0, letter, {s = {repeats = math.huge}, t = {repeats = math.huge}})
    rdpq.texture_rectangle(0, -5, -3, 20, 18, 0, 0)
    rdpq.texture_rectangle_scaled(0, 74, -9, 110, 27, 0, 0, 16, 16)
    rdpq.texture_rectangle_scaled(0, -11, 44, 19, 74, 0, 0, 16, 16)
    rdpq.set_scissor(28, 13, 67, 51)
    rdpq.texture_rectangle(0, 22, 6, 80, 40, 0, 0)
    rdpq.set_mode_fill({230, 120, 20, 255})
    rdpq.fill_rectangle(40, 43, 96, 64)
  end,
}
