-- The same triangle and strip flat (left) and Gouraud (right), then a Gouraud-lit texture.
return {
  size = {160, 120},
  golden_from = "PCSX2 software renderer",
  tolerance = { channel = 2, pixels = 0, reason = "PCSX2 interpolates colour with 7 fraction bits" },
  draw = function() gs.send(read_file("gouraud.bin")) end,
}
