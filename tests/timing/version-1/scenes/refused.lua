-- Gives "skipped" a row.
return { size = {8, 8}, expect_error = "on purpose", draw = function() error("on purpose") end }
