-- Must be refused: the stream ends seven bytes into a tag.
return {
  size = {64, 48},
  expect_error = "ends 7 bytes into a GIFtag",
  draw = function() gs.send(read_file("partial-quadword.bin")) end,
}
