-- A floor with unequal inverse W: merely distorted by default (left), corrected after mode_persp (right).
local letter = rdpq.sprite_load("textures/letter.png", "RGBA16")

return {
  size = {200, 72},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 200, 72)
    rdpq.set_mode_standard()
    rdpq.tex_upload(0, letter, {s = {repeats = math.huge}, t = {repeats = math.huge}})
    for i, persp in ipairs({false, true}) do
      local x = i * 100 - 100
      rdpq.mode_persp(persp)
      local a, b = {x + 34, 6, 0, 0, 0.35}, {x + 66, 6, 32, 0, 0.35}
      local c, d = {x + 96, 66, 32, 32, 1}, {x + 4, 66, 0, 32, 1}
      rdpq.triangle("TEX", a, b, c)
      rdpq.triangle("TEX", a, c, d)
    end
  end,
}
