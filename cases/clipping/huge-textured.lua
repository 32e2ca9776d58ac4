-- A quad that reaches 65,536 pixels past each side still puts every texel in its place.
local far = 65536
local checks = gfx.texture { size = {2, 2}, pixels = function(x, y) return x * 255, y * 255, 128 end }

return {
  size = {32, 32},
  probes = { { color = function(x, y) return x // 4 % 2 * 255, y // 4 % 2 * 255, 128 end } },
  draw = function()
    local mesh = gfx.quad(-far, -far, 2 * far, 2 * far, { uv = {-far / 8, -far / 8, far / 8, far / 8} })
    gfx.draw { mesh = mesh, texture = checks }
  end,
}
