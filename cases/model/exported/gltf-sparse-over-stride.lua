-- A sparse accessor moves one corner of a square whose positions have a byteStride.
return {
  size = {16, 16},
  probes = {
    { area = {0, 0, 16, 16}, color = {255, 102, 0} },
  },
  draw = function()
    gfx.clear { color = {0, 0, 0.2} }
    local model = gfx.model("_assets/gltf-sparse-over-stride.gltf")
    gfx.draw_model { model = model, transform = mat.orthographic(0, 16, 0, 16, -8, 8) }
  end,
}
