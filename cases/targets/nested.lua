-- A target drawn in the middle of another, in clip space, and then minified through its own mipmaps.
local checks = gfx.target { size = {32, 32} }
local outer = gfx.target { size = {48, 24} }
local left_half = gfx.quad(-1, -1, 1, 2)

return {
  size = {48, 24},
  probes = {
    { at = {23, 0}, color = {0, 102, 0, 255} }, -- clip space spans the target that is being drawn
    { at = {24, 23}, color = {0, 0, 0, 255} },
    { at = {36, 12}, color = {100, 0, 100, 255} }, -- the mean of red and blue stripes
  },
  draw = function()
    gfx.draw_to(outer, function()
      gfx.draw_to(checks, function()
        for x = 0, 31 do
          gfx.draw { mesh = gfx.quad(x, 0, 1, 32), color = x % 2 == 0 and {200 / 255, 0, 0} or {0, 0, 200 / 255} }
        end
      end)
      gfx.draw { mesh = left_half, transform = mat.identity(), color = {0, 0.4, 0} }
      gfx.draw { mesh = gfx.quad(32, 8, 8, 8), texture = checks, sampler = { mipmap = "nearest" } }
    end)
    gfx.draw { mesh = gfx.quad(0, 0, 48, 24), texture = outer }
  end,
}
