-- One CI4 picture drawn with palettes 0, 1 and 15; without a TLUT the number is the high nibble.
local letter = rdpq.sprite_load("textures/letter16.png", "CI4")
local sheet = rdpq.sprite_load("textures/sheet16.png", "CI4")
local odd = rdpq.sprite_load("textures/odd16.png", "CI4")

return {
  size = {64, 44},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 64, 44)
    rdpq.set_mode_standard()
    rdpq.tex_upload_tlut(letter, 0, 16)
    rdpq.tex_upload_tlut(sheet, 16, 16)
    rdpq.tex_upload_tlut(odd, 240, 16)
    for i, palette in ipairs({0, 1, 15}) do
      local x = i * 20 - 16
      rdpq.tex_upload(0, letter, {palette = palette})
      rdpq.mode_tlut("RGBA16")
      rdpq.texture_rectangle(0, x, 4, x + 16, 20, 0, 0)
      rdpq.mode_tlut("NONE")
      rdpq.texture_rectangle(0, x, 24, x + 16, 40, 0, 0)
    end
  end,
}
