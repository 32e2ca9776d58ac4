-- Copy mode through a palette, skipping texels without the alpha bit.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("42-copy-tlut-alpha.rdp")) end,
}
