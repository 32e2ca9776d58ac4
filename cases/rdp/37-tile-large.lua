-- Masks of 8 to 15 bits, and rows past 255, filtered across the ends.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("37-tile-large.rdp")) end,
}
