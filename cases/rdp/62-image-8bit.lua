-- An 8-bit colour image keeps red at even addresses and green at odd ones; then it is used as I8.
return {
  size = {64, 48},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("62-image-8bit.rdp")) end,
}
