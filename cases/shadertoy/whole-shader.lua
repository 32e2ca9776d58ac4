-- A shader with its own main, u_time and u_resolution stands upright and is opaque.
return {
  size = {40, 24},
  probes = { { color = function(_, y) return 8 * (23 - y), 4 * (23 - y), 100, 255 end } },
  draw = function()
    gfx.shadertoy { image = { path = "_glsl/whole.frag" }, time = 2.5 }
  end,
}
