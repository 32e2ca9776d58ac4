-- Masks from 1 to 3 bits, with and without mirror and clamp.
return {
  size = {128, 96},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("27-tile-mask-mirror.rdp")) end,
}
