-- Rows: MODULATE, DECAL, HIGHLIGHT, HIGHLIGHT2; columns: four vertex colours, then TCC 1 and 0 blended.
return {
  size = {216, 144},
  golden_from = "PCSX2 software renderer",
  draw = function() gs.send(read_file("texture-functions.bin")) end,
}
