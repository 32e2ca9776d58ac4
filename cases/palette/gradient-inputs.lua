-- One colour through a black-to-white gradient, by each kind of input. Alpha is left alone.
return {
  size = {80, 16},
  probes = {
    { at = {8, 8}, color = {94, 94, 94, 153} }, -- (54 * 51 + 183 * 102 + 19 * 139 + 128) // 256
    { at = {24, 8}, color = {51, 51, 51, 153} },
    { at = {40, 8}, color = {102, 102, 102, 153} },
    { at = {56, 8}, color = {139, 139, 139, 153} },
    { at = {72, 8}, color = {153, 153, 153, 153} },
  },
  draw = function()
    gfx.clear { color = {0.2, 0.4, 139 / 255, 0.6} }
    for i, input in ipairs { "luminance", "red", "green", "blue", "alpha" } do
      gfx.gradient_map { stops = { {0, 0, 0}, {1, 1, 1} }, input = input, scissor = { 16 * i - 16, 0, 16, 16 } }
    end
  end,
}
