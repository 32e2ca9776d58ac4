-- Must be refused: a draw needs mipmaps, which are not implemented.
local size = {64, 48}
local setup, free = gs.setup { size = size }

return {
  size = size,
  expect_error = "TEX1 MXL=2: mipmapping",
  draw = function()
    local upload = gs.texture { address = free, size = {8, 8}, pixels = ("\255"):rep(8 * 8 * 4) }
    gs.send(setup .. upload .. gs.set("TEX1", { mxl = 2, mmin = "nearest_mipmap_nearest" }))
    gs.send(gs.sprite { width = 8, height = 8 })
  end,
}
