-- A texture of one texel gives that texel at any coordinate, with any sampler.
local dot = gfx.texture { size = {1, 1}, pixels = "\10\200\255\255" }

return {
  size = {24, 8},
  probes = { { area = {0, 0, 24, 8}, color = {10, 200, 255} } },
  draw = function()
    for column, wrap in ipairs {"repeat", "clamp", "mirror"} do
      for row, reach in ipairs {0, 3, 1e6, 1e30} do
        local mesh = gfx.quad(column * 8 - 8, row * 2 - 2, 8, 2, { uv = {-reach, -reach, reach, reach} })
        gfx.draw { mesh = mesh, texture = dot, sampler = { filter = "linear", mipmap = "linear", wrap = wrap } }
      end
    end
  end,
}
