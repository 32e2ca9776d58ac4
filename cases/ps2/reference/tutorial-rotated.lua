-- The sprite tutorial's strip turned clockwise by 10, 30, 45, 90, 135, 180, 250 and 333 degrees.
return {
  size = {192, 96},
  golden_from = "PCSX2 software renderer",
  draw = function() gs.send(read_file("tutorial-rotated.bin")) end,
}
