-- From inside a box every wall is clipped, yet each pixel is drawn exactly once.
local position = {}
for corner = 0, 7 do position[corner + 1] = {(corner & 1) * 6 - 3, (corner & 2) * 2 - 2, (corner & 4) * 2 - 4} end
local room = gfx.mesh {
  position = position,
  indices = {
    0, 1, 2, 2, 1, 3, 4, 6, 5, 5, 6, 7, 0, 4, 1, 1, 4, 5, 2, 3, 6, 6, 3, 7, 0, 2, 4, 4, 2, 6, 1, 5, 3, 3, 5, 7,
  },
}

return {
  size = {96, 72},
  frames = {1, 2, 5},
  probes = { { area = {0, 0, 96, 72}, color = {102, 102, 102} } },
  draw = function(frame)
    local view = mat.perspective(2, 4 / 3, 0.01, 50) * mat.rotate_x(frame * 0.37) * mat.rotate_y(frame * 0.9)
    gfx.draw { mesh = room, transform = view, color = {0.4, 0.4, 0.4}, blend = "add", cull = "back" }
  end,
}
