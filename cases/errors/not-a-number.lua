-- A coordinate that is not finite is refused, not drawn in some way of the machine's own.

return {
  size = {8, 8},
  expect_error = "position[2][1] must be a finite number",
  draw = function() gfx.mesh { position = { {0, 0}, {0 / 0, 8}, {8, 0} } } end,
}
