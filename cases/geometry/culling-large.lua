-- Culling of triangles that span several tiles. Rows cull none, back and front; columns are front and back.
local WIDTH, HEIGHT = 100, 8

return {
  size = {2 * WIDTH, 3 * HEIGHT},
  probes = { { color = function(x, y)
    local row, is_front = y // HEIGHT, x < WIDTH
    local shown = row == 0 or (row == 1) == is_front
    return shown and not is_front and 255 or 0, shown and is_front and 255 or 0, 0
  end } },
  draw = function()
    for row, cull in ipairs {"none", "back", "front"} do
      local y = (row - 1) * HEIGHT
      gfx.draw { mesh = gfx.quad(0, y, WIDTH, HEIGHT), color = {0, 1, 0}, cull = cull }
      gfx.draw { mesh = gfx.quad(2 * WIDTH, y, -WIDTH, HEIGHT), color = {1, 0, 0}, cull = cull }
    end
  end,
}
