-- The square of two triangles from the tutorial, and the same with wrapping beyond the texture.
local letter = rdpq.sprite_load("textures/letter.png", "RGBA16")

return {
  size = {112, 72},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 112, 72)
    rdpq.set_mode_standard()
    rdpq.tex_upload(0, letter, nil)
    rdpq.triangle("TEX", {4, 4, 0, 0, 1}, {4, 36, 0, 16, 1}, {36, 4, 16, 0, 1})
    rdpq.triangle("TEX", {36, 36, 16, 16, 1}, {4, 36, 0, 16, 1}, {36, 4, 16, 0, 1})
    rdpq.tex_upload(0, letter, {s = {repeats = math.huge, mirror = true}, t = {repeats = math.huge}})
    rdpq.triangle("TEX", {44, 4, -16, 0, 1}, {44, 68, -16, 32, 1}, {108, 4, 16, 0, 1})
    rdpq.triangle("TEX", {108, 68, 16, 32, 1}, {44, 68, -16, 32, 1}, {108, 4, 16, 0, 1})
  end,
}
