-- Edges and corners on sample points, drawn additively so a gap or a double hit shows.
return {
  size = {128, 96},
  golden_from = "PCSX2 software renderer",
  draw = function() gs.send(read_file("fill-rule.bin")) end,
}
