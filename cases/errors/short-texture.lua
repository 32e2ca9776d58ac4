-- A texture with fewer bytes than its size needs is refused.

return {
  size = {8, 8},
  expect_error = "pixels has 12 bytes, but a size of 2x2 needs 16",
  draw = function() gfx.texture { size = {2, 2}, pixels = ("rgb"):rep(4) } end,
}
