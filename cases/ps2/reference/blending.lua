-- Twelve ALPHA settings over colour bars, with alpha above 0x80, frame alpha, FIX and COLCLAMP 0.
return {
  size = {160, 120},
  golden_from = "PCSX2 software renderer",
  draw = function() gs.send(read_file("blending.bin")) end,
}
