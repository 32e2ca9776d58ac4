-- 32x48 RGBA32 does not fit in TMEM.
local sheet = rdpq.sprite_load("textures/sheet.png", "RGBA32")

return {
  size = {32, 32},
  expect_error = "needs 3072 bytes, 2048 are left",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 32, 32)
    rdpq.set_mode_standard()
    rdpq.tex_upload(0, sheet, nil)
  end,
}
