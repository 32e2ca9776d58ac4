-- Indices count from 0, so one that equals the number of vertices is refused.

return {
  size = {8, 8},
  expect_error = "indices[3] is 3, which is out of range",
  draw = function() gfx.mesh { position = { {0, 0}, {0, 8}, {8, 0} }, indices = {1, 2, 3} } end,
}
