-- A multi upload chooses the addresses; giving one is an error.
local letter = rdpq.sprite_load("textures/letter.png", "RGBA16")

return {
  size = {32, 32},
  expect_error = "tmem_addr is 512, but a multi upload",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 32, 32)
    rdpq.set_mode_standard()
    rdpq.tex_multi_begin()
    rdpq.tex_upload(0, letter, {tmem_addr = 512})
    rdpq.tex_multi_end()
  end,
}
