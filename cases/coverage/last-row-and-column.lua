-- A frame one pixel wide round a picture that ends one pixel into a new tile.

return {
  size = {65, 65},
  probes = { { color = function(x, y) return x % 64 == 0 and 255 or 0, y % 64 == 0 and 255 or 0, 0 end } },
  draw = function()
    for at = 0, 64, 64 do
      gfx.draw { mesh = gfx.quad(at, 0, 1, 65), color = {1, 0, 0}, blend = "add" }
      gfx.draw { mesh = gfx.quad(0, at, 65, 1), color = {0, 1, 0}, blend = "add" }
    end
  end,
}
