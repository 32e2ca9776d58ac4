-- Rows cull none, back and front; columns are front, back, front in clip space, and mirrored there.
local unit = gfx.mesh { topology = "fan", position = { {-1, -1}, {1, -1}, {1, 1}, {-1, 1} } }

return {
  size = {32, 24},
  probes = { { color = function(x, y)
    local row, is_front = y // 8, x // 8 % 2 == 0
    local shown = row == 0 or (row == 1) == is_front
    return shown and not is_front and 255 or 0, shown and is_front and 255 or 0, 0
  end } },
  draw = function()
    for row, cull in ipairs {"none", "back", "front"} do
      local y, green, red = row * 8 - 8, {0, 1, 0}, {1, 0, 0}
      gfx.draw { mesh = gfx.quad(0, y, 8, 8), color = green, cull = cull }
      gfx.draw { mesh = gfx.quad(16, y, -8, 8), color = red, cull = cull }
      gfx.draw { mesh = unit, transform = mat.identity(), color = green, cull = cull, scissor = {16, y, 8, 8} }
      gfx.draw { mesh = unit, transform = mat.scale(-1, 1, 1), color = red, cull = cull, scissor = {24, y, 8, 8} }
    end
  end,
}
