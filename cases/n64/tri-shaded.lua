-- Vertex colours alone, blended by vertex alpha, and multiplied with a texture.
local letter = rdpq.sprite_load("textures/letter.png", "RGBA16")

return {
  size = {176, 64},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 176, 64)
    rdpq.set_mode_standard()
    rdpq.mode_combiner("SHADE")
    rdpq.triangle("SHADE", {30, 4, 1, 0, 0, 1}, {58, 52, 0, 1, 0, 1}, {4, 60, 0, 0, 1, 1})
    rdpq.mode_blender("MULTIPLY")
    rdpq.triangle("SHADE", {40.5, 8.25, 1, 1, 1, 0}, {110, 14, 1, 1, 0, 1}, {84.75, 59, 0, 1, 1, 1})
    rdpq.mode_blender(nil)
    rdpq.mode_combiner("TEX_SHADE")
    rdpq.tex_upload(0, letter, nil)
    rdpq.triangle("SHADE_TEX", {116, 6, 1, 1, 1, 1, 0, 0, 1}, {171, 9, 1, 0, 0, 1, 19, 0, 1},
      {119, 60, 0, 1, 1, 1, 0, 21, 1})
  end,
}
