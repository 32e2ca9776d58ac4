-- Copy mode with and without transparency, RGBA16 and CI4.
local rgba = rdpq.sprite_load("textures/alpha.png", "RGBA16")
local ci4 = rdpq.sprite_load("textures/letter16.png", "CI4")

return {
  size = {84, 24},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({0, 132, 66, 255})
    rdpq.fill_rectangle(0, 0, 84, 24)
    for i, transparency in ipairs({false, true}) do
      local x = i * 40 - 36
      rdpq.set_mode_copy(transparency)
      rdpq.tex_upload(0, rgba, nil)
      rdpq.texture_rectangle(0, x, 4, x + 16, 20, 0, 0)
      rdpq.sprite_blit(ci4, x + 19, 5, nil)
    end
  end,
}
