-- Random alpha combiners, shown as grey by the second cycle.
return {
  size = {96, 72},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("47-combiner-alpha-inputs.rdp")) end,
}
