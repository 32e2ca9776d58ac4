-- A 16-bit colour image in IA format keeps red and coverage; its bits are shown as RGBA16.
return {
  size = {64, 48},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("72-image-ia16.rdp")) end,
}
