-- Must be refused: an IMAGE tag promises 64 quadwords and 40 follow.
return {
  size = {64, 48},
  expect_error = "IMAGE GIFtag promises 64 quadwords, and 40 follow",
  draw = function() gs.send(read_file("truncated-image.bin")) end,
}
