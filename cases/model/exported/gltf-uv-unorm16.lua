-- Core glTF allows texture coordinates as normalized 16-bit integers.
return {
  size = {16, 16},
  probes = {
    { area = {0, 0, 8, 8}, color = {255, 0, 0} },
    { area = {8, 0, 8, 8}, color = {0, 255, 0} },
    { area = {0, 8, 8, 8}, color = {0, 0, 255} },
    { area = {8, 8, 8, 8}, color = {255, 255, 0} },
  },
  draw = function()
    gfx.clear { color = {0, 0, 0.2} }
    local model = gfx.model("_assets/gltf-uv-unorm16.gltf")
    gfx.draw_model { model = model, transform = mat.orthographic(0, 16, 0, 16, -8, 8) }
  end,
}
