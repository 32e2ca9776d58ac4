-- Slices with odd origins and sizes, drawn 2 texels too large; 4-bit slices grow to even columns.
local rgba16 = rdpq.sprite_load("textures/sheet.png", "RGBA16")
local rgba32 = rdpq.sprite_load("textures/sheet.png", "RGBA32")
local i8 = rdpq.sprite_load("textures/greysheet.png", "I8")
local i4 = rdpq.sprite_load("textures/greysheet.png", "I4")

return {
  size = {92, 48},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 92, 48)
    rdpq.set_mode_standard()
    local bytes = {{264, 512}, {264, 512}, {176, 256}, {88, 128}}
    for i, sprite in ipairs({rgba16, rgba32, i8, i4}) do
      local x = i * 22 - 19
      assert(rdpq.tex_upload_sub(0, sprite, nil, 3, 5, 13, 16) == bytes[i][1])
      rdpq.texture_rectangle(0, x, 4, x + 14, 19, 1, 3)
      assert(rdpq.tex_upload_sub(0, sprite, nil, 16, 15, 32, 31) == bytes[i][2])
      rdpq.texture_rectangle(0, x, 24, x + 20, 44, 14, 13)
    end
  end,
}
