-- A scene cannot read a file outside the cases folder.

return {
  size = {8, 8},
  expect_error = "lies outside the scene's folder and the cases folder",
  draw = function() read_file("../../Makefile") end,
}
