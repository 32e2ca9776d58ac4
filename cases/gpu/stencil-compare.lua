-- The eight comparisons, one to a row, with the reference on the left, against stored values on both sides of it.
local stored = {0, 99, 100, 101, 128, 255}
local comparisons = {"never", "less", "less_equal", "equal", "not_equal", "greater_equal", "greater", "always"}

return {
  size = {96, 64},
  golden_from = "Mesa llvmpipe 22.3.6",
  draw = function()
    gfx.clear { color = {0.2, 0.2, 0.2} }
    for i, value in ipairs(stored) do
      gfx.draw { mesh = gfx.quad(i * 16 - 16, 0, 16, 64), color_mask = "",
        stencil = { reference = value, pass = "replace" } }
    end
    for i, compare in ipairs(comparisons) do
      gfx.draw { mesh = gfx.quad(0, i * 8 - 7, 96, 6), color = {i % 2 * 0.8, 0.8, i // 2 * 0.2},
        stencil = { compare = compare, reference = 100 } }
    end
  end,
}
