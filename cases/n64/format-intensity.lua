-- IA16, IA8, IA4, I8 and I4: colour alone on top, blended below to show their alpha.
local ia16 = rdpq.sprite_load("textures/grey.png", "IA16")
local ia8 = rdpq.sprite_load("textures/grey.png", "IA8")
local ia4 = rdpq.sprite_load("textures/grey.png", "IA4")
local i8 = rdpq.sprite_load("textures/grey.png", "I8")
local i4 = rdpq.sprite_load("textures/grey.png", "I4")

return {
  size = {108, 44},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({160, 40, 90, 255})
    rdpq.fill_rectangle(0, 0, 108, 44)
    rdpq.set_mode_standard()
    local bytes = {512, 256, 128, 256, 128}
    for i, sprite in ipairs({ia16, ia8, ia4, i8, i4}) do
      local x = i * 20 - 14
      assert(rdpq.tex_upload(0, sprite, nil) == bytes[i])
      rdpq.mode_blender(nil)
      rdpq.texture_rectangle(0, x, 4, x + 16, 20, 0, 0)
      rdpq.mode_blender("MULTIPLY")
      rdpq.texture_rectangle(0, x, 24, x + 16, 40, 0, 0)
    end
  end,
}
