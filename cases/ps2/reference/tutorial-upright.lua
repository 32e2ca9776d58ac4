-- The sprite tutorial's nine-register strip, unrotated, with transparent texels, at 1x and 2x.
return {
  size = {128, 96},
  golden_from = "PCSX2 software renderer",
  draw = function() gs.send(read_file("tutorial-upright.bin")) end,
}
