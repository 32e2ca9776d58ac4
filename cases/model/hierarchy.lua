-- Four nodes inside one another, placed by translation, rotation, scale and a matrix.
-- The camera puts the point (x, y) at pixel (16 x, 64 - 16 y).
local model = gfx.model("_assets/hierarchy.gltf")

return {
  size = {128, 64},
  probes = {
    { at = {16, 55}, color = {255, 51, 51, 255} }, -- the base fills (1, 0.5) to (2, 1.5)
    { at = {15, 55}, color = {0, 0, 0, 255} }, -- and no more
    { at = {48, 24}, color = {51, 204, 51, 255} }, -- the arm, stretched and then turned: (3, 0.5) to (4, 2.5)
    { at = {63, 55}, color = {51, 204, 51, 255} }, -- its other corner
    { at = {64, 23}, color = {51, 102, 255, 255} }, -- the hand: (4, 2.5) to (6, 3.5)
    { at = {95, 8}, color = {51, 102, 255, 255} }, -- its other corner
    { at = {96, 24}, color = {255, 204, 51, 255} }, -- the finger: (6, 1.5) to (7, 2.5)
    { at = {111, 39}, color = {255, 204, 51, 255} }, -- its other corner
  },
  draw = function()
    gfx.draw_model { model = model, camera = "Camera" }
  end,
}
