-- An 8x8 texture enlarged with nearest, bilinear repeat and bilinear clamp, then 1:1 and halved.
return {
  size = {208, 112},
  golden_from = "PCSX2 software renderer",
  draw = function() gs.send(read_file("filter-bilinear.bin")) end,
}
