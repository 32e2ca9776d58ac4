-- scale_log from -2 to 2; the lower row is a slice, whose origin is subtracted after scaling.
local sheet = rdpq.sprite_load("textures/sheet.png", "RGBA16")

return {
  size = {184, 76},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 184, 76)
    rdpq.set_mode_standard()
    for log = -2, 2 do
      local x = (log + 2) * 36 + 4
      local parms = {s = {scale_log = log}, t = {scale_log = log}}
      rdpq.tex_upload_sub(0, sheet, parms, 0, 0, 16, 16)
      rdpq.texture_rectangle(0, x, 4, x + 32, 36, 0, 0)
      rdpq.tex_upload_sub(0, sheet, parms, 0, 16, 16, 32)
      rdpq.texture_rectangle(0, x, 40, x + 32, 72, 0, 16)
    end
  end,
}
