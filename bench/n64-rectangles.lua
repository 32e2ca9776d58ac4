-- 2,000 16x16 cut-out rectangles on the Nintendo 64, from six tiles that take turns.
local sheet = rdpq.sprite_load("textures/n64-sheet.png", "RGBA16")

return {
  size = {320, 240},
  draw = function()
    rdpq.set_mode_standard()
    rdpq.mode_alphacompare(1)
    rdpq.tex_multi_begin()
    for tile = 0, 5 do
      local s, t = tile % 2 * 16, tile // 2 * 16
      rdpq.tex_upload_sub(tile, sheet, nil, s, t, s + 16, t + 16)
    end
    rdpq.tex_multi_end()
    for i = 0, 1999 do
      local x, y, tile = i * 7919 % 305, i * 104729 % 223, i % 6
      rdpq.texture_rectangle(tile, x, y, x + 16, y + 16, tile % 2 * 16, tile // 2 * 16)
    end
  end,
}
