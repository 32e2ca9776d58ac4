-- Eight animation frames picked from one sheet by UV offset, then mirrored and flipped frames.
return {
  size = {160, 120},
  golden_from = "PCSX2 software renderer",
  draw = function() gs.send(read_file("tutorial-animation.bin")) end,
}
