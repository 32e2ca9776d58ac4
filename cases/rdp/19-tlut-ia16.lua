-- CI8 and CI4 through an IA16 palette.
return {
  size = {68, 64},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("19-tlut-ia16.rdp")) end,
}
