-- Fractional tile origins and ends, with clamp and mask together.
return {
  size = {128, 96},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("29-tile-origin.rdp")) end,
}
