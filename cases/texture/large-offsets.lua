-- Texels more than 65,535 places into a texture, and in its last row and column, are reached.
local rows = {}
for y = 0, 299 do rows[y + 1] = string.char(y % 256, y // 256 * 255, 0, 255):rep(299) .. "\0\0\255\255" end
local texture = gfx.texture { size = {300, 300}, pixels = table.concat(rows) }

return {
  size = {16, 100},
  probes = { { color = function(x, y)
    if x % 8 == 7 then return 0, 0, 255 end
    return (200 + y) % 256, (200 + y) // 256 * 255, 0
  end } },
  draw = function()
    for column, filter in ipairs {"nearest", "linear"} do
      local mesh = gfx.quad(column * 8 - 8, 0, 8, 100, { uv = {292 / 300, 200 / 300, 1, 1} })
      gfx.draw { mesh = mesh, texture = texture, sampler = { filter = filter } }
    end
  end,
}
