-- A pool with ripples from drips and splashes from footsteps, reflecting through a render target.
local pond = require("_pond")
local pools = require("_pools")

return pond.scene(function(time)
  pools.draw_with_target(pools.near, time, function()
    pond.draw_pillars(-1)
  end)
end)
