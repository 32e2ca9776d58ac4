-- <img src=x onerror="window.injected = true">
local broken = require("_version") == 1

return { size = {8, 8}, draw = function() assert(not broken, "</script><script>window.injected = true\1\255") end }
