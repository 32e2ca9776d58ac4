-- An RGBA16 texture drawn 1:1, and its alpha below.
return {
  size = {64, 64},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("14-tex-rgba16.rdp")) end,
}
