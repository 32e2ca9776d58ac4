-- Must be refused: the last tag promises nine PACKED registers and six follow.
return {
  size = {64, 48},
  expect_error = "PACKED GIFtag promises 9 quadwords, and 6 follow",
  draw = function() gs.send(read_file("truncated-packed.bin")) end,
}
