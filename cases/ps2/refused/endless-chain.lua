-- Must be refused: a DMA chain's NEXT tag leads back to itself.
return {
  size = {64, 48},
  expect_error = "the NEXT tag at byte 0: the chain never ends",
  draw = function() gs.send_chain(string.pack("<I8I8", 2 << 28, 0), 0) end,
}
