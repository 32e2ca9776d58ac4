-- The blend's constant meets the stored colour in every format. Only float targets take it beyond 0 to 1.
local formats = { "rgba8", "srgb8", "rgba16f", "rgba32f" }
local blend = { source = "constant_color", destination = "one_minus_constant_alpha", constant = {3, -0.25, 0.25, 0.6} }

return {
  size = {32, 8},
  -- 0.25 x the constant + (0.5, 1, 1) x 0.4, which sRGB holds to within a step
  probes = {
    { area = {0, 0, 8, 8}, color = {115, 102, 118} },
    { area = {8, 0, 8, 8}, color = {115, 102, 118}, within = 1 },
    { area = {16, 0, 16, 8}, color = {242, 86, 118} },
  },
  draw = function()
    for i, format in ipairs(formats) do
      local target = gfx.target { size = {8, 8}, format = format }
      gfx.draw_to(target, function()
        gfx.clear { color = {0.5, 1, 1} }
        gfx.draw { mesh = gfx.quad(0, 0, 8, 8), color = {0.25, 0.25, 0.25}, blend = blend }
      end)
      gfx.draw { mesh = gfx.quad(8 * i - 8, 0, 8, 8), texture = target }
    end
  end,
}
