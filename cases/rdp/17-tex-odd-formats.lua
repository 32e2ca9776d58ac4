-- CI4 and CI8 without a palette, RGBA4, RGBA8 and I16.
return {
  size = {160, 64},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("17-tex-odd-formats.rdp")) end,
}
