-- A 4-bit slice in tile 7 borrows tile 0, which then reads its texels in pairs as I8.
local sprite = rdpq.sprite_load("textures/ramp.png", "I4")

return {
  size = {28, 16},
  probes = {
    { at = {5, 3}, color = {0x55, 0x55, 0x55, 255} },
    { at = {16, 3}, color = {0x45, 0x45, 0x45, 255} }, -- clamped to the first pair, at s = 2
    { at = {19, 3}, color = {0x67, 0x67, 0x67, 255} },
    { at = {27, 3}, color = {0xab, 0xab, 0xab, 255} }, -- clamped to the last
  },
  draw = function()
    rdpq.set_mode_standard()
    rdpq.tex_upload_sub(7, sprite, nil, 4, 0, 12, 16)
    rdpq.texture_rectangle(7, 0, 0, 14, 16, 0, 0)
    rdpq.allow_stale(true)
    rdpq.texture_rectangle(0, 16, 0, 28, 16, 0, 0)
  end,
}
