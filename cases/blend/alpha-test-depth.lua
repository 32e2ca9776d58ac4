-- A fragment that fails the alpha test writes no depth, so the wall shows through the fence.
local fence = gfx.texture { size = {8, 8}, pixels = function(x, y) return 255, 204, 0, (x + y) % 2 * 255 end }

return {
  size = {24, 24},
  probes = { { color = function(x, y)
    if (x // 3 + y // 3) % 2 == 1 then return 255, 204, 0 end
    return 0, 0, 255
  end } },
  draw = function()
    local cutout = { compare = "greater", reference = 0.5 }
    gfx.draw { mesh = gfx.quad(0, 0, 24, 24, { z = 0.25 }), texture = fence, alpha_test = cutout, depth = "less" }
    gfx.draw { mesh = gfx.quad(0, 0, 24, 24, { z = 0.5 }), color = {0, 0, 1}, depth = "less" }
  end,
}
