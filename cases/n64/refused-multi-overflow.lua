-- A multi upload that holds a CI4 texture may use only 2048 bytes; this one needs 2304.
local sheet = rdpq.sprite_load("textures/sheet16.png", "CI4")

return {
  size = {32, 32},
  expect_error = "needs 2304 bytes, 2048 are left",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 32, 32)
    rdpq.set_mode_standard()
    rdpq.tex_multi_begin()
    rdpq.tex_upload(0, sheet, nil)
    rdpq.tex_upload(1, sheet, nil)
    rdpq.tex_upload(2, sheet, nil)
    rdpq.tex_multi_end()
  end,
}
