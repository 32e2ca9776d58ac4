-- Bigger Z is nearer: GEQUAL, GREATER, ALWAYS, NEVER, ZMSK, unsigned Z and two crossing slopes.
return {
  size = {160, 120},
  golden_from = "PCSX2 software renderer",
  draw = function() gs.send(read_file("z-order.bin")) end,
}
