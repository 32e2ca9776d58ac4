-- Only alpha changes, from 0 to 51.
local alpha = require("_version") / 5

return { size = {8, 8}, draw = function() gfx.clear { color = {0.2, 0.4, 0.6, alpha} } end }
