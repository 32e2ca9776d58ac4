-- An L-shaped face covers its three squares and nothing of the fourth.
local model = gfx.model("_assets/ell.obj")

return {
  size = {16, 16},
  probes = {
    { area = {0, 0, 8, 16}, color = {255, 255, 255} },
    { area = {8, 8, 8, 8}, color = {255, 255, 255} },
    { area = {8, 0, 8, 8}, color = {0, 0, 0} },
  },
  draw = function()
    gfx.draw_model { model = model, transform = mat.orthographic(0, 2, 0, 2, -1, 1) }
  end,
}
