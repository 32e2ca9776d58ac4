-- Depths below 0 and above the far end, which clamp and then wrap. Panels: colour, coverage; depth, dz.
return {
  size = {160, 120},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("75-z-range.rdp")) end,
}
