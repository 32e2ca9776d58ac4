-- The same pool, reflecting through a snapshot of the picture so far.
local pond = require("_pond")
local pools = require("_pools")

return pond.scene(function(time)
  pools.draw_with_snapshot(pools.near, time, pond.shore)
end)
