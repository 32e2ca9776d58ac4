-- Fill mode rectangles in a 32-bit image.
return {
  size = {64, 48},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("02-fill-32.rdp")) end,
}
