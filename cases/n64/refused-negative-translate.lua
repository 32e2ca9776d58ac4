-- A clamped axis cannot be translated by a negative amount.
local sheet = rdpq.sprite_load("textures/sheet.png", "RGBA16")

return {
  size = {32, 32},
  expect_error = "s.translate is -4",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 32, 32)
    rdpq.set_mode_standard()
    rdpq.tex_upload_sub(0, sheet, {s = {translate = -4}}, 16, 0, 32, 16)
  end,
}
