-- Must be refused: vertices are sent under the reserved primitive type 7.
return {
  size = {64, 48},
  expect_error = "PRIM TYPE=7",
  draw = function() gs.send(read_file("reserved-prim.bin")) end,
}
