-- REGLIST with odd and even lengths, XYZ3 and NOP, a 16-register PACKED tag, and an empty tag.
return {
  size = {160, 120},
  golden_from = "PCSX2 software renderer",
  draw = function() gs.send(read_file("reglist.bin")) end,
}
