-- An indexed quad that shows its texture coordinates as red and green.
local quad = require("_quad")
local shader = gfx.shader { vertex = "quad.vert", fragment_code = [[
#version 450
in vec2 place;
out vec4 result;
void main() { result = vec4(place, 0.0, 1.0); }
]] }

return {
  size = {64, 64},
  probes = { { color = function(x, y) return 255 * (x + 0.5) / 64, 255 * (y + 0.5) / 64, 0 end } },
  draw = function()
    gfx.draw { mesh = quad.mesh, shader = shader }
  end,
}
