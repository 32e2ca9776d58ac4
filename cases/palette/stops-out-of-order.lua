-- Stops out of order are refused, not sorted and not drawn inverted.
return {
  size = {4, 4},
  expect_error = "stops must be in order",
  draw = function()
    gfx.gradient_map { stops = { { at = 0.8, color = "#000000" }, { at = 0.2, color = "#ffffff" } } }
  end,
}
