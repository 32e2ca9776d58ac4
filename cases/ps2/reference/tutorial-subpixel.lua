-- The sprite tutorial's strip moved by 0, 1, 4, 8 and 15 sixteenths: nearest above, bilinear below.
return {
  size = {192, 96},
  golden_from = "PCSX2 software renderer",
  draw = function() gs.send(read_file("tutorial-subpixel.bin")) end,
}
