-- Slices of wider images at odd origins, with spare pitch and TMEM offsets.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("22-load-tile-slices.rdp")) end,
}
