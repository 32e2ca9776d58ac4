-- Fill colours whose two halves differ, and fractional corners.
return {
  size = {64, 48},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("03-fill-pattern.rdp")) end,
}
