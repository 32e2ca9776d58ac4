-- Writes that no draw needs change nothing, even in the middle of a primitive: the second context, TEXA, FINISH.
local packets = require("_packets")
local size = {32, 16}

return {
  size = size,
  probes = { {
    color = function(x, y)
      if x >= 8 and x < 24 and y >= 4 and y < 12 then return 250, 120, 10 end
      return 0, 0, 90
    end,
  } },
  draw = function()
    gs.send(packets.start(size, {0, 0, 90}) .. gs.set("PRIM", { type = "line", fge = true }, "XYZ2", {}))
    gs.send(gs.set("PRIM", { type = "sprite" }, "RGBAQ", { r = 250, g = 120, b = 10 }, "XYZ2", { x = 8, y = 4 }))
    for _, name in ipairs {
      "TEX0_2", "TEX1_2", "TEX2_2", "CLAMP_2", "XYOFFSET_2", "SCISSOR_2", "ALPHA_2", "TEST_2", "FBA_2", "FRAME_2",
      "ZBUF_2", "TEXA", "TEXCLUT", "TEXFLUSH", "MIPTBP1", "MIPTBP2", "FOG", "FOGCOL", "DIMX", "PRMODE", "SIGNAL",
      "FINISH", "LABEL", "NOP",
      "TEX0", "TEX1", "CLAMP", "ALPHA", "PABE", -- this sprite is neither textured nor blended
    } do
      gs.send(gs.set(name, -1))
    end
    gs.send(gs.tag { flg = "reglist", prim = { type = "point" }, regs = {"XYZ2", "NOP"} }
      .. gs.reglist("XYZ2", { x = 24, y = 12 }, "NOP", 0))
  end,
}
