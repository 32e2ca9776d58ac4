-- Fill mode rectangles in a 16-bit image; both corners are included.
return {
  size = {64, 48},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("01-fill-16.rdp")) end,
}
