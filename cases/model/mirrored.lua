-- A mirrored node keeps its front. Of the three below, which face away, only the double-sided one shows.
-- The texture is red and green over blue and white.
local model = gfx.model("_assets/mirrored.gltf")

return {
  size = {128, 64},
  probes = {
    { at = {10, 10}, color = {255, 0, 0, 255} }, -- as it is
    { at = {42, 10}, color = {0, 255, 0, 255} }, -- mirrored
    { at = {74, 10}, color = {255, 0, 0, 255} }, -- mirrored twice
    { at = {10, 42}, color = {0, 0, 0, 255} }, -- turned away
    { at = {42, 42}, color = {0, 0, 0, 255} }, -- mirrored in z, so that it faces away
    { at = {74, 42}, color = {0, 255, 0, 255} }, -- double-sided, from behind
  },
  draw = function()
    gfx.draw_model { model = model, camera = "Camera" }
  end,
}
