-- A fill, a filtered and tinted rectangle, and a blended, shaded triangle.
local ramp = rdpq.sprite_load("ramp.png", "RGBA16")

return {
  size = {32, 32},
  draw = function()
    rdpq.set_mode_fill({48, 56, 72, 255})
    rdpq.fill_rectangle(0, 0, 32, 32)
    rdpq.set_mode_standard()
    rdpq.tex_upload(0, ramp, nil)
    rdpq.mode_filter("BILINEAR")
    rdpq.mode_combiner("TEX_FLAT")
    rdpq.set_prim_color({255, 255, 128, 255})
    rdpq.texture_rectangle_scaled(0, 2, 2, 24, 24, 0, 0, 15, 15)
    rdpq.mode_combiner("SHADE")
    rdpq.mode_blender("MULTIPLY")
    rdpq.triangle("SHADE", {4, 30, 1, 1, 1, 0.5}, {30, 28, 0, 1, 0, 1}, {22, 6, 0, 0, 1, 0.5})
  end,
}
