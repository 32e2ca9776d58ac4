-- The same indices read through TLUT RGBA16, IA16 and NONE (the index itself becomes a grey).
local ci4 = rdpq.sprite_load("textures/letter16.png", "CI4")
local ci8 = rdpq.sprite_load("textures/letter256.png", "CI8")

return {
  size = {64, 44},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 64, 44)
    rdpq.set_mode_standard()
    for row, sprite in ipairs({ci4, ci8}) do
      rdpq.tex_upload_tlut(sprite, 0, row == 1 and 16 or 256)
      rdpq.tex_upload(0, sprite, nil)
      for column, mode in ipairs({"RGBA16", "IA16", "NONE"}) do
        local x, y = column * 20 - 16, row * 20 - 16
        rdpq.mode_tlut(mode)
        rdpq.texture_rectangle(0, x, y, x + 16, y + 16, 0, 0)
      end
    end
  end,
}
