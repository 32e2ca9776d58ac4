-- Only the second object has vertex colours; the first stays white.
return {
  size = {16, 16},
  probes = {
    { area = {0, 0, 8, 16}, color = {255, 255, 255} },
    { area = {8, 0, 8, 16}, color = {255, 102, 0} },
  },
  draw = function()
    gfx.clear { color = {0, 0, 0.2} }
    local model = gfx.model("_assets/obj-colours-on-later-object.obj")
    gfx.draw_model { model = model, transform = mat.orthographic(0, 16, 0, 16, -8, 8) }
  end,
}
