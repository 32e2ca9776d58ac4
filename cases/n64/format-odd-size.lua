-- A 13x9 picture at each texel size: padded pitch, byte counts, and the extra column of 4-bit formats.
local rgba32 = rdpq.sprite_load("textures/odd.png", "RGBA32")
local rgba16 = rdpq.sprite_load("textures/odd.png", "RGBA16")
local i8 = rdpq.sprite_load("textures/odd.png", "I8")
local ia4 = rdpq.sprite_load("textures/odd.png", "IA4")
local ci4 = rdpq.sprite_load("textures/odd16.png", "CI4")

return {
  size = {112, 22},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 112, 22)
    rdpq.set_mode_standard()
    local bytes = {288, 288, 144, 72, 72}
    for i, sprite in ipairs({rgba32, rgba16, i8, ia4, ci4}) do
      if sprite == ci4 then
        rdpq.mode_tlut("RGBA16")
        rdpq.tex_upload_tlut(ci4, 0, 16)
      end
      assert(rdpq.tex_upload(0, sprite, nil) == bytes[i])
      rdpq.texture_rectangle(0, i * 21 - 17, 4, i * 21, 17, 0, 0)
    end
  end,
}
