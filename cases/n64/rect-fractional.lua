-- Quarter-pixel corners and fractional S and T: X and Y do not behave alike.
local letter = rdpq.sprite_load("textures/letter.png", "RGBA32")

return {
  size = {104, 48},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 104, 48)
    rdpq.set_mode_standard()
    rdpq.tex_upload(0, letter, nil)
    for i, f in ipairs({0.2, 0.25, 0.5, 0.8}) do
      local x = i * 24 - 20
      rdpq.texture_rectangle(0, x + f, 4 + f, x + 16 + f, 20 + f, 0, 0)
      rdpq.texture_rectangle(0, x + 0.5, 26, x + 16, 42.25, f, f)
    end
  end,
}
