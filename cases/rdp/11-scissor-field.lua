-- Interlaced scissors keep odd or even rows.
return {
  size = {64, 48},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("11-scissor-field.rdp")) end,
}
