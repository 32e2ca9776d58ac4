-- A misspelt key is refused, with the name that was meant.

return {
  size = {8, 8},
  expect_error = "unknown key 'colour'; did you mean 'color'?",
  draw = function() gfx.draw { mesh = gfx.quad(0, 0, 8, 8), colour = {1, 0, 0} } end,
}
