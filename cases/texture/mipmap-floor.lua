-- A checked floor fades to its mean grey with distance when mipmapped (right), and sparkles when not (left).
local checks = gfx.texture { size = {32, 32}, pixels = function(x, y)
  local grey = (x // 4 + y // 4) % 2 * 200
  return grey, grey, grey
end }
local floor = gfx.quad(-200, -200, 400, 400, { uv = {-100, -100, 100, 100} })

return {
  size = {160, 96},
  probes = {
    { area = {80, 49, 80, 6}, color = {100, 100, 100} },
    { area = {0, 0, 160, 48}, color = {0, 0, 102} },
  },
  draw = function()
    local view = mat.perspective(1.2, gfx.aspect(), 0.1, 500) * mat.translate(0, -1, 0) * mat.rotate_x(math.pi / 2)
    gfx.clear { color = {0, 0, 0.4} }
    for half, mipmap in ipairs {"none", "linear"} do
      local sampler, scissor = { filter = "linear", mipmap = mipmap }, {half * 80 - 80, 0, 80, 96}
      gfx.draw { mesh = floor, transform = view, texture = checks, sampler = sampler, scissor = scissor }
    end
  end,
}
