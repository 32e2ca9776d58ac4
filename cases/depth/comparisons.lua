-- Each comparison, in rows, against a nearer, an equal and a farther fragment.
local passes = {
  {"never", ""}, {"less", "<"}, {"less_equal", "<="}, {"equal", "="}, {"greater_equal", ">="},
  {"greater", ">"}, {"not_equal", "<>"}, {"always", "<=>"}, {"off", "<=>"},
}

return {
  size = {24, 36},
  probes = { { color = function(x, y)
    local relation = ("<=>"):sub(x // 8 + 1, x // 8 + 1)
    return 0, passes[y // 4 + 1][2]:find(relation) and 255 or 0, 0
  end } },
  draw = function()
    gfx.clear { depth = 0.5 }
    for row, pass in ipairs(passes) do
      for column = 0, 2 do
        local mesh = gfx.quad(column * 8, row * 4 - 4, 8, 4, { z = (column + 1) / 4 })
        gfx.draw { mesh = mesh, color = {0, 1, 0}, depth = pass[1] }
      end
    end
  end,
}
