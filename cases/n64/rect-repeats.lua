-- Repeat counts 0.5, 1, 2, 2.5 and infinite, plain and mirrored; last column: endless S cancels a finite T count.
local small = rdpq.sprite_load("textures/small.png", "RGBA16")

return {
  size = {220, 76},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 220, 76)
    rdpq.set_mode_standard()
    for i, repeats in ipairs({0.5, 1, 2, 2.5, math.huge}) do
      for row, mirror in ipairs({false, true}) do
        local x, y = i * 36 - 32, row * 36 - 32
        local axis = {repeats = repeats, mirror = mirror}
        rdpq.tex_upload(0, small, {s = axis, t = axis})
        rdpq.texture_rectangle(0, x, y, x + 32, y + 32, -4, -4)
      end
    end
    rdpq.tex_upload(0, small, {s = {repeats = math.huge}, t = {repeats = 3}})
    rdpq.texture_rectangle(0, 184, 4, 216, 36, -4, -4)
    rdpq.tex_upload(0, small, {s = {repeats = 3}, t = {repeats = math.huge}})
    rdpq.texture_rectangle(0, 184, 40, 216, 72, -4, -4)
  end,
}
