-- The sprite primitive (second vertex gives colour and Z, corners in any order) and scissor boxes.
return {
  size = {160, 120},
  golden_from = "PCSX2 software renderer",
  draw = function() gs.send(read_file("sprite-scissor.bin")) end,
}
