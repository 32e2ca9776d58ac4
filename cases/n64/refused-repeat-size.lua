-- Repeating needs a power-of-two size on that axis; this one is 13 wide.
local odd = rdpq.sprite_load("textures/odd.png", "RGBA16")

return {
  size = {32, 32},
  expect_error = "a power of two, not 13",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 32, 32)
    rdpq.set_mode_standard()
    rdpq.tex_upload(0, odd, {s = {repeats = 2}})
  end,
}
