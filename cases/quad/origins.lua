-- One texture with its origin at the top left (upright) and at the bottom left (upside down on this quad).
local quad = require("_quad")

return {
  size = {128, 64},
  probes = {
    { color = function(x, y) return quad.arrow(x % 64 // 4, x < 64 and y // 4 or 15 - y // 4) end },
  },
  draw = function()
    for i, origin in ipairs { "top_left", "bottom_left" } do
      gfx.draw {
        mesh = quad.mesh,
        shader = quad.shader,
        transform = mat.translate(i - 1.5, 0, 0) * mat.scale(0.5, 1, 1),
        uniforms = { picture = gfx.texture { size = {16, 16}, pixels = quad.arrow, origin = origin } },
      }
    end
  end,
}
