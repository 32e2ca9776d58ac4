-- newmtl and usemtl with no name refer to the same material.
return {
  size = {16, 16},
  probes = {
    { area = {0, 0, 16, 16}, color = {255, 102, 0} },
  },
  draw = function()
    gfx.clear { color = {0, 0, 0.2} }
    local model = gfx.model("_assets/obj-unnamed-material.obj")
    gfx.draw_model { model = model, transform = mat.orthographic(0, 16, 0, 16, -8, 8) }
  end,
}
