-- glTF's samplers, texture transforms and base colour factor, on squares of 24 pixels.
-- The texture is red and green over blue and white.
local model = gfx.model("_assets/samplers.gltf")

return {
  size = {128, 64},
  probes = {
    { at = {18, 6}, color = {255, 0, 0, 255} }, -- repeat, at u = 1.2
    { at = {50, 6}, color = {0, 255, 0, 255} }, -- clamp, at u = 1.2
    { at = {88, 18}, color = {255, 0, 0, 255} }, -- mirror at u = 1.7, and repeat at v = 1.2
    { at = {111, 4}, color = {138, 117, 0, 255}, within = 1 }, -- linear, 11/24 of the way from red to green
    { at = {6, 38}, color = {0, 255, 0, 255} }, -- offset by half
    { at = {38, 38}, color = {0, 0, 255, 255} }, -- rotated: the top left corner reads (0, 1)
    { at = {56, 38}, color = {255, 0, 0, 255} }, -- and the top right (0, 0)
    { at = {80, 48}, color = {128, 128, 128, 255}, within = 1 }, -- minified to the mean of all four
    { at = {120, 56}, color = {51, 102, 153, 255} }, -- white times the factor
  },
  draw = function()
    gfx.draw_model { model = model, camera = "Camera" }
  end,
}
