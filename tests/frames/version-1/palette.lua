-- A gradient map above, and dithering to a list of colours below.
return {
  size = {32, 16},
  draw = function()
    local black, white = {0, 0, 0}, {1, 1, 1}
    gfx.draw { mesh = gfx.quad(0, 0, 32, 16, { color = {black, white, black, white} }) }
    gfx.gradient_map { stops = { "#140064", "#e63c28", "#faf0c8" } }
    gfx.dither { palette = { "#140064", "#e63c28", "#faf0c8" }, pattern = 2, scissor = {0, 8, 32, 8} }
  end,
}
