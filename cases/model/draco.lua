-- A Draco square with texture coordinates, the colour (255, 102, 51), and a joint that moves it to the right.
local model = gfx.model("_assets/draco.gltf")

return {
  size = {16, 8},
  probes = {
    { area = {0, 0, 8, 8}, color = {0, 0, 0} },
    { area = {8, 0, 4, 4}, color = {255, 0, 0} },
    { area = {12, 0, 4, 4}, color = {0, 102, 0} },
    { area = {12, 4, 4, 4}, color = {255, 102, 51} },
  },
  draw = function()
    gfx.draw_model { model = model, transform = mat.orthographic(0, 2, 0, 1, -1, 1), sampler = { filter = "nearest" } }
  end,
}
