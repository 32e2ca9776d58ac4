-- A shaded triangle with 32-bit depths, behind a filtered, blended sprite.
local size = {32, 32}
local setup, free = gs.setup { size = size, color = {16, 32, 64} }
local pixels = "\255\255\255\128\255\128\0\64\255\128\0\64\255\255\255\128"
local upload = gs.texture { size = {2, 2}, pixels = pixels, address = free }
local triangle = gs.tag { nloop = 3, prim = { type = "triangle", iip = true }, regs = {"RGBAQ", "XYZ2"} }
  .. gs.packed("RGBAQ", { r = 255 }, "XYZ2", { x = 2048, y = 2034, z = 100 })
  .. gs.packed("RGBAQ", { g = 255 }, "XYZ2", { x = 2062, y = 2062, z = 2000000000 })
  .. gs.packed("RGBAQ", { b = 255 }, "XYZ2", { x = 2034, y = 2062, z = 100 })
local sprite = gs.sprite { z = 3000000000, width = 12, height = 12, rotation = 0.5, texture_width = 2,
  texture_height = 2 }

return {
  size = size,
  draw = function()
    gs.send(setup .. upload .. triangle .. gs.set("TEX1", { mmag = "linear", mmin = "linear" }) .. sprite)
  end,
}
