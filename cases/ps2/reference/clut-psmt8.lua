-- PSMT8 through a CSM1 palette: all 256 indices, a second palette, CLD 0, and bilinear after lookup.
return {
  size = {208, 136},
  golden_from = "PCSX2 software renderer",
  draw = function() gs.send(read_file("clut-psmt8.bin")) end,
}
