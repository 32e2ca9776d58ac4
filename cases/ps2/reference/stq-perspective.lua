-- A floor and a wall mapped with STQ, nearest, beside the same floor with Q = 1.
return {
  size = {192, 120},
  golden_from = "PCSX2 software renderer",
  draw = function() gs.send(read_file("stq-perspective.bin")) end,
}
