-- The scene of a fragment shader that is given by itself.
local file = ...

return {
  size = file.size,
  draw = function(frame)
    gfx.shadertoy { image = { path = file.name }, time = file.time, first_frame = frame }
  end,
}
