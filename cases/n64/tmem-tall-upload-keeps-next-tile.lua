-- With a pitch of 88 bytes libdragon block-loads 20 rows at most, so 40 rows leave the next tile alone.
local green = rdpq.sprite_load("textures/green-8x8.png", "RGBA16")
local red = rdpq.sprite_load("textures/red-44x40.png", "RGBA16")

return {
  size = {8, 8},
  probes = { { area = {0, 0, 8, 8}, color = {0, 255, 0} } },
  draw = function()
    rdpq.set_mode_standard()
    rdpq.tex_upload(1, green, { tmem_addr = 3584 })
    rdpq.tex_upload(0, red) -- bytes 0 to 3519
    rdpq.texture_rectangle(1, 0, 0, 8, 8, 0, 0)
  end,
}
