-- Filtering after the palette look-up.
return {
  size = {128, 96},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("35-filter-tlut.rdp")) end,
}
