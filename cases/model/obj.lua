-- An OBJ with its MTL: a progressive JPEG without Kd, a concave polygon, relative indices and glass.
local model = gfx.model("_assets/house.obj")

return {
  size = {128, 96},
  probes = {
    { at = {48, 44}, color = {200, 60, 40, 255}, within = 2 }, -- the JPEG's top left tile, not darkened
    { at = {48, 68}, color = {50, 70, 200, 255}, within = 2 }, -- its bottom left tile
    { at = {64, 16}, color = {102, 102, 153, 255} }, -- the roof
    { at = {64, 28}, color = {0, 0, 0, 255} }, -- the notch under it stays open
    { at = {104, 60}, color = {0, 102, 102, 255} }, -- glass with d = 0.4
  },
  draw = function()
    gfx.draw_model { model = model, transform = mat.orthographic(-2, 2, -1.5, 1.5, -1, 1) }
  end,
}
