-- A list, a strip and a fan, with and without indices, fill the same band once and all face the front.
local strip = { {2, 1}, {2, 7}, {9, 1}, {13, 7}, {22, 1}, {22, 7} }
local shapes = {
  { position = {strip[1], strip[2], strip[5], strip[5], strip[2], strip[6]} },
  { position = strip, indices = {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5} },
  { position = strip, topology = "strip" },
  { position = strip, topology = "strip", indices = {0, 1, 2, 2, 2, 1, 2, 3, 4, 5} },
  { position = {strip[2], strip[4], strip[6], strip[5], strip[3], strip[1]}, topology = "fan" },
  { position = strip, topology = "fan", indices = {2, 0, 1, 3, 5, 4} },
}

return {
  size = {24, 48},
  probes = { { color = function(x, y)
    return 0, x >= 2 and x < 22 and y % 8 >= 1 and y % 8 < 7 and 153 or 0, 0
  end } },
  draw = function()
    for row, shape in ipairs(shapes) do
      local pixels = mat.orthographic(0, 24, 48, 0, -1, 1) * mat.translate(0, row * 8 - 8, 0)
      gfx.draw { mesh = gfx.mesh(shape), transform = pixels, color = {0, 0.6, 0}, blend = "add", cull = "back" }
    end
  end,
}
