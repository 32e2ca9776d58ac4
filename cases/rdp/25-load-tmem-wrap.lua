-- Loads and reads that pass the end of TMEM, and bytes read as another format.
return {
  size = {96, 64},
  golden_from = "angrylion-rdp-plus",
  draw = function() rdp.replay(read_file("25-load-tmem-wrap.rdp")) end,
}
