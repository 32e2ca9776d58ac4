-- A material with d 1 is opaque, even if its exporter adds Tr 1 to say the same.
return {
  size = {16, 16},
  probes = {
    { area = {0, 0, 16, 16}, color = {255, 102, 0} },
  },
  draw = function()
    gfx.clear { color = {0, 0, 0.2} }
    local model = gfx.model("_assets/obj-d-and-tr-both-one.obj")
    gfx.draw_model { model = model, transform = mat.orthographic(0, 16, 0, 16, -8, 8) }
  end,
}
