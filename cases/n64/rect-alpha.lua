-- Alpha compare at 1, 128 and 255 (top); blending of RGBA32, RGBA16 and both with compare (bottom).
local rgba32 = rdpq.sprite_load("textures/alpha.png", "RGBA32")
local rgba16 = rdpq.sprite_load("textures/alpha.png", "RGBA16")

return {
  size = {112, 76},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({30, 141, 203, 255})
    rdpq.fill_rectangle(0, 0, 112, 76)
    rdpq.set_mode_standard()
    rdpq.tex_upload(0, rgba32, nil)
    rdpq.tex_upload(2, rgba16, {tmem_addr = 512})
    for i, threshold in ipairs({1, 128, 255}) do
      rdpq.mode_alphacompare(threshold)
      rdpq.texture_rectangle_scaled(0, i * 36 - 32, 4, i * 36, 36, 0, 0, 16, 16)
    end
    rdpq.mode_alphacompare(0)
    rdpq.mode_blender("MULTIPLY")
    rdpq.texture_rectangle_scaled(0, 4, 40, 36, 72, 0, 0, 16, 16)
    rdpq.texture_rectangle_scaled(2, 40, 40, 72, 72, 0, 0, 16, 16)
    rdpq.mode_alphacompare(100)
    rdpq.texture_rectangle_scaled(0, 76, 40, 108, 72, 0, 0, 16, 16)
  end,
}
