-- Each colour input of the combiner in each of its four places.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("44-combiner-rgb-inputs.rdp")) end,
}
