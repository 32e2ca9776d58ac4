-- Depth is written only by a test that is on and passes, with depth_write; a colour mask does not stop it.
local states = {
  { depth = "less" }, { depth = "always" }, { depth = "less", color_mask = "" },
  { depth = "less", depth_write = false }, { depth = "off" }, { depth = "greater" },
}

return {
  size = {48, 8},
  probes = {
    { area = {0, 0, 16, 8}, color = {255, 0, 0} },
    { area = {16, 0, 8, 8}, color = {0, 0, 0} },
    { area = {24, 0, 24, 8}, color = {0, 255, 0} },
  },
  draw = function()
    for column, state in ipairs(states) do
      local near = gfx.quad(column * 8 - 8, 0, 8, 8, { z = 0.25 })
      gfx.draw { mesh = near, material = gfx.material(state), color = {1, 0, 0} }
    end
    gfx.draw { mesh = gfx.quad(0, 0, 48, 8, { z = 0.5 }), color = {0, 1, 0}, depth = "less" }
  end,
}
