-- Must be refused: a texture is read with another width than it was uploaded with.
local size = {64, 48}
local setup, free = gs.setup { size = size }

return {
  size = size,
  expect_error = "with another base, width or format",
  draw = function()
    local upload, tex0 = gs.texture { address = free, size = {128, 64}, pixels = ("\255"):rep(128 * 64 * 4) }
    gs.send(setup .. upload .. gs.set("TEX0", { value = tex0, tbw = 1 }) .. gs.sprite { width = 32, height = 48 })
  end,
}
