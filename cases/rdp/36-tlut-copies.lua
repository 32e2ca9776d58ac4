-- A palette written by a block load, so that its four copies differ; one load from an odd address.
return {
  size = {96, 64},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("36-tlut-copies.rdp")) end,
}
