-- REPEAT, CLAMP, REGION_CLAMP and REGION_REPEAT, nearest by UV above and bilinear by ST below.
return {
  size = {272, 136},
  golden_from = "PCSX2 software renderer",
  draw = function() gs.send(read_file("wrap-modes.bin")) end,
}
