-- Without a clear, the frame's alpha and Z are 0: blending by frame alpha adds nothing, and only Z above 0 is GREATER.
local packets = require("_packets")

return {
  size = {48, 16},
  probes = {
    { area = {0, 0, 32, 16}, color = {0, 0, 0} },
    { area = {32, 0, 16, 16}, color = {0, 200, 0} },
  },
  draw = function()
    gs.send(gs.set("FRAME", { fbw = 1 }, "ZBUF", { zbp = 1 }, "SCISSOR", { x1 = 47, y1 = 15 }, "COLCLAMP", 1,
      "ALPHA", { a = "source", b = "zero", c = "frame", d = "frame" }, "TEST", { zte = true, ztst = "greater" }))
    gs.send(packets.box { 0, 0, 16, 16, z = 1, color = { r = 200, a = 0x80 }, blend = true })
    gs.send(packets.box { 16, 0, 16, 16, z = 0, color = { r = 200 } })
    gs.send(packets.box { 32, 0, 16, 16, z = 1, color = { g = 200 } })
  end,
}
