-- libdragon's cx and cy are ints: a centre of 1.5 is 1, so at scale 4 the picture starts 4 pixels left of x.
local green = rdpq.sprite_load("textures/green-8x8.png", "RGBA16")

return {
  size = {48, 8},
  probes = {
    { area = {0, 0, 6, 8}, color = {0, 0, 0} },
    { area = {6, 0, 32, 8}, color = {0, 255, 0} },
    { area = {38, 0, 10, 8}, color = {0, 0, 0} },
  },
  draw = function()
    rdpq.set_mode_standard()
    rdpq.tex_blit(green, 10, 0, { cx = 1.5, scale_x = 4, scale_y = 1 })
  end,
}
