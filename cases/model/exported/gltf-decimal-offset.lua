-- glTF lets an integer be written as 48.0; here that is the byteOffset of the indices.
return {
  size = {16, 16},
  probes = {
    { area = {0, 0, 16, 16}, color = {255, 102, 0} },
  },
  draw = function()
    gfx.clear { color = {0, 0, 0.2} }
    local model = gfx.model("_assets/gltf-decimal-offset.gltf")
    gfx.draw_model { model = model, transform = mat.orthographic(0, 16, 0, 16, -8, 8) }
  end,
}
