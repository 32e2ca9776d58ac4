-- The built-in lighting on seven squares. The probes are worked out from the formula in the manual.
local model = gfx.model("_assets/lit.gltf")

return {
  size = {56, 8},
  probes = {
    { area = {0, 0, 8, 8}, color = {159, 117, 23}, within = 1 }, -- flat normals, toward the eye
    { area = {8, 0, 8, 8}, color = {178, 131, 27}, within = 1 }, -- normals (0, 0.6, 0.8)
    { area = {16, 0, 8, 8}, color = {186, 136, 0}, within = 1 }, -- KHR_materials_unlit: only encoded
    { area = {24, 0, 8, 8}, color = {218, 218, 218}, within = 1 }, -- the back of a double-sided square
    { area = {32, 0, 8, 8}, color = {0, 0, 0}, within = 1 }, -- masked out
    { area = {40, 0, 8, 8}, color = {131, 131, 131}, within = 1 }, -- blended
    { area = {48, 0, 8, 8}, color = {23, 187, 23}, within = 1 }, -- emissive
  },
  draw = function()
    gfx.draw_model { model = model, transform = mat.orthographic(0, 7, 0, 1, -1, 1), lit = true }
  end,
}
