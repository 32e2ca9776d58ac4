-- Vertices that queue without drawing: the ADC bit of XYZ2 and XYZF2, and XYZ3 by A+D.
return {
  size = {160, 120},
  golden_from = "PCSX2 software renderer",
  draw = function() gs.send(read_file("skip-adc-xyz3.bin")) end,
}
