-- Must be refused: a transfer is wider than its buffer.
local size = {64, 48}
local setup, free = gs.setup { size = size }

return {
  size = size,
  expect_error = "8x8 pixels at 60, 0 are out of bounds",
  draw = function()
    gs.send(setup .. gs.set("BITBLTBUF", { dbp = free, dbw = 1 }, "TRXPOS", { dsax = 60 },
      "TRXREG", { rrw = 8, rrh = 8 }, "TRXDIR", 0))
  end,
}
