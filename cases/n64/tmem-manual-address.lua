-- Three textures of different formats placed by adding up the returned byte counts.
local sheet = rdpq.sprite_load("textures/sheet.png", "RGBA16")
local grey = rdpq.sprite_load("textures/greysheet.png", "I4")
local odd = rdpq.sprite_load("textures/odd.png", "RGBA32")

return {
  size = {64, 24},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 64, 24)
    rdpq.set_mode_standard()
    local used = rdpq.tex_upload_sub(0, sheet, nil, 0, 0, 16, 16)
    used = used + rdpq.tex_upload_sub(1, grey, {tmem_addr = used}, 16, 0, 32, 16)
    used = used + rdpq.tex_upload(2, odd, {tmem_addr = used})
    assert(used == 928)
    rdpq.texture_rectangle(0, 4, 4, 20, 20, 0, 0)
    rdpq.texture_rectangle(1, 24, 4, 40, 20, 16, 0)
    rdpq.texture_rectangle(2, 44, 4, 57, 13, 0, 0)
  end,
}
