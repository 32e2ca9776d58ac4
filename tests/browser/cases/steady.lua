-- Never changes.
return { size = {8, 4}, draw = function() gfx.clear { color = {0, 1, 0} } end }
