-- Must be refused: a transfer to the host.
return {
  size = {64, 48},
  expect_error = "TRXDIR XDIR=1: reading memory back",
  draw = function() gs.send(gs.set("TRXDIR", 1)) end,
}
