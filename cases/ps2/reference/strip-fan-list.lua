-- Flat-shaded strip, fan and list: each triangle takes the colour of its last vertex.
return {
  size = {160, 120},
  golden_from = "PCSX2 software renderer",
  draw = function() gs.send(read_file("strip-fan-list.bin")) end,
}
