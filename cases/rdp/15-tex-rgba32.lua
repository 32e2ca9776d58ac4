-- An RGBA32 texture, split over the halves of TMEM, and its alpha.
return {
  size = {64, 64},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("15-tex-rgba32.rdp")) end,
}
