-- Vertex colours as three floats, times a factor, and as four bytes with alpha ignored and then blended.
-- Each square is 32 pixels wide, so its ninth column lies 8.5/32 of the way across.
local model = gfx.model("_assets/vertex-colors.gltf")

return {
  size = {128, 64},
  probes = {
    { at = {8, 23}, color = {68, 195, 0, 255} }, -- red is x and green is y; absent alpha is 1
    { at = {40, 23}, color = {27, 195, 0, 255} }, -- red times 0.4
    { at = {72, 23}, color = {187, 0, 68, 255} }, -- from opaque red to transparent blue
    { at = {104, 23}, color = {137, 0, 50, 255} }, -- the same times its alpha of 187/255
  },
  draw = function()
    gfx.draw_model { model = model, camera = "Camera" }
  end,
}
