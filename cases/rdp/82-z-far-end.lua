-- All four modes at the far end, over empty and written depth, and coverage sums above 15.
-- Panels: colour, coverage; depth, dz.
return {
  size = {160, 120},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("82-z-far-end.rdp")) end,
}
