-- Mipmaps in perspective, then named and spelt-out blends, an alpha test and a colour mask.
local checks = gfx.texture { size = {8, 8}, pixels = function(x, y)
  local light = (x // 2 + y // 2) % 2 * 255
  return light, light, 32 * x, 255 - 32 * y
end }
local floor = gfx.mesh {
  position = {{-1, -1, 0, 1}, {1, -1, 0, 1}, {-8, 8, 0, 8}, {8, 8, 0, 8}},
  uv = {{0, 0}, {1, 0}, {-3, 6}, {4, 6}},
  topology = "strip",
}

return {
  size = {32, 32},
  draw = function()
    gfx.draw { mesh = floor, transform = mat.identity(), texture = checks,
      sampler = { filter = "linear", mipmap = "linear", wrap_v = "mirror" } }
    gfx.draw { mesh = gfx.quad(2, 2, 12, 20), color = {1, 0, 0, 0.5}, blend = "alpha" }
    gfx.draw { mesh = gfx.quad(18, 2, 12, 20), texture = checks, alpha_test = { reference = 0.3 }, color_mask = "rg",
      blend = { source = "src_alpha", destination = "one", equation = "reverse_subtract" } }
  end,
}
