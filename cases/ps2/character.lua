-- A beetle under a scripted, pressure-sensitive pad: it walks in front of a toadstool, turns, and backs behind it.
local garden = require("_garden")

-- Each entry lasts some ticks. Buttons give a pressure from 0 to 255.
local script = {
  { ticks = 10 },
  { ticks = 10, right = 255 },          -- a quarter turn, to face right
  { ticks = 30, up = 255 },             -- 60 pixels, to the front of the stalk
  { ticks = 50, up = 102 },             -- a light press: 40 pixels more
  { ticks = 20, left = 85, cross = 255 }, -- 60 degrees back, fluttering
  { ticks = 10, left = 85 },            -- 30 more, to face up
  { ticks = 15, up = 255 },
  { ticks = 10, right = 255 },
  { ticks = 45, down = 255 },           -- backwards, behind the cap and out again
}
local top_speed, top_turn = 2, math.pi / 20
local animations = {
  rest = { v = 0, ticks_per_frame = 8 },
  walk = { v = 32, ticks_per_frame = 3 },
  flutter = { v = 64, ticks_per_frame = 2 },
}

---@param beetle rastergate.GsSprite
---@param pad table<string, integer>
local function step(beetle, pad)
  local thrust = ((pad.up or 0) - (pad.down or 0)) / 255
  local turn = ((pad.right or 0) - (pad.left or 0)) / 255
  beetle.rotation = beetle.rotation + turn * top_turn
  gs.move_sprite(beetle, thrust * top_speed)

  local animation = animations[pad.cross and "flutter" or (thrust ~= 0 or turn ~= 0) and "walk" or "rest"]
  beetle.tick = animation.v == beetle.v and beetle.tick + 1 or 0
  beetle.v, beetle.ticks_per_frame = animation.v, animation.ticks_per_frame
end

---@param ticks integer
---@return rastergate.GsSprite
local function beetle_after(ticks)
  local beetle = { x = -60, y = 24, width = 32, height = 32, rotation = 0, v = 0, frames = 4, tick = 0 }
  for _, pad in ipairs(script) do
    for _ = 1, math.min(pad.ticks, ticks) do step(beetle, pad) end
    ticks = ticks - pad.ticks
  end
  -- Lower in the picture is nearer.
  beetle.z = 1000 + math.floor(beetle.y)
  return beetle
end

return {
  size = garden.size,
  frames = {0, 15, 50, 114, 145, 160, 175, 200},
  -- The picture's middle is 96, 72. Plain shell lies 2 pixels to the beetle's right and 3 behind its centre.
  probes = {
    { frame = 0, at = {36 + 2, 96 + 3}, color = garden.shell },
    { frame = 50, at = {96 - 3, 96 + 2}, color = garden.shell },
    { frame = 145, at = {136 + 2, 66 + 3}, color = garden.shell },
    { frame = 175, at = {96 - 3, 66 - 3}, color = garden.cap },
    { frame = 200, at = {46 - 3, 66 + 2}, color = garden.shell },
  },
  draw = function(frame)
    gs.send(garden.start)
    -- The order never changes: Z alone puts one in front of the other.
    gs.send(garden.use_toadstool .. gs.sprite { z = 1010, width = 64, height = 64 })
    gs.send(garden.use_beetle .. gs.sprite(beetle_after(frame)))
  end,
}
