-- Fill mode against whole and fractional scissors; the right column is included.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("04-fill-scissor.rdp")) end,
}
