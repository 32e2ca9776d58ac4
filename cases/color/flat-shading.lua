-- Flat shading takes each triangle's last vertex, in lists, strips and fans, clipped or not.
local red, green, blue, white = {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}
local shapes = {
  { position = { {0, 0}, {0, 16}, {16, 0}, {16, 16} }, indices = {1, 2, 0, 2, 3, 1} },
  { position = { {16, 0}, {16, 16}, {32, 0}, {32, 16} }, topology = "strip" },
  { position = { {32, 16}, {32, 0}, {48, 0}, {48, 16} }, topology = "fan" },
  { position = { {48, 0, 1}, {48, 16, 1}, {80, 0, -1}, {80, 16, -1} }, topology = "strip" },
}

return {
  size = {64, 16},
  probes = {
    { at = {3, 3}, color = {255, 0, 0} }, { at = {12, 12}, color = {0, 255, 0} },
    { at = {19, 3}, color = {0, 0, 255} }, { at = {28, 12}, color = {255, 255, 255} },
    { at = {35, 3}, color = {0, 0, 255} }, { at = {44, 12}, color = {255, 255, 255} },
    { at = {51, 3}, color = {0, 0, 255} }, { at = {61, 14}, color = {255, 255, 255} },
  },
  draw = function()
    for _, shape in ipairs(shapes) do
      shape.color = {red, green, blue, white}
      gfx.draw { mesh = gfx.mesh(shape), shading = "flat" }
    end
  end,
}
