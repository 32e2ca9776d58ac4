-- FLAT and TEX_FLAT with the primitive colour, opaque and blended; white tint is not quite neutral.
local letter = rdpq.sprite_load("textures/letter.png", "RGBA32")

return {
  size = {88, 48},
  golden_from = "libdragon and angrylion-rdp-plus",
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 88, 48)
    rdpq.set_mode_standard()
    rdpq.tex_upload(0, letter, nil)
    rdpq.mode_combiner("TEX_FLAT")
    for i, colour in ipairs({{255, 255, 255, 255}, {255, 128, 37, 200}, {90, 200, 255, 77}}) do
      local x = i * 20 - 16
      rdpq.set_prim_color(colour)
      rdpq.mode_blender(nil)
      rdpq.texture_rectangle(0, x, 4, x + 16, 20, 0, 0)
      rdpq.mode_blender("MULTIPLY")
      rdpq.texture_rectangle(0, x, 24, x + 16, 40, 0, 0)
    end
    rdpq.mode_combiner("FLAT")
    rdpq.set_prim_color({250, 20, 130, 140})
    rdpq.fill_rectangle(50.5, 12.25, 84, 44.5)
  end,
}
