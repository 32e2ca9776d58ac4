-- Some exporters do not pad the JSON chunk of a GLB to four bytes; its stated lengths are right.
return {
  size = {16, 16},
  probes = {
    { area = {0, 0, 16, 16}, color = {255, 102, 0} },
  },
  draw = function()
    gfx.clear { color = {0, 0, 0.2} }
    local model = gfx.model("_assets/glb-unpadded-json.glb")
    gfx.draw_model { model = model, transform = mat.orthographic(0, 16, 0, 16, -8, 8) }
  end,
}
