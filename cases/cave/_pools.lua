-- Two pools at height 0. Water drips into both, and someone unseen wades through the near one.
local glow = require("_glow")
local shapes = require("_shapes")
local view = require("_view")

local pools = { tint = {0.7, 0.8, 0.85}, depth_color = {0, 0.04, 0.08} }

local DRIP_PERIOD, STEP_PERIOD, GRAVITY = 2, 0.5, 9.8
local DROP_TINT = {0.7, 1.2, 1.3}
local drip_places = { {-0.9, -6.6}, {1.3, -7.2}, {-0.8, -15}, {1.1, -17.5} }

---The x and z of each drip, and the seconds since it last fell.
---@param time number
---@return number[][]
function pools.drips(time)
  local drips = {}
  for i, place in ipairs(drip_places) do
    drips[i] = { place[1], place[2], (time + 0.77 * i) % DRIP_PERIOD }
  end
  return drips
end

---The same for the last four footsteps, left and right in turn.
---@param time number
---@return number[][]
function pools.steps(time)
  local steps, latest = {}, math.floor(time / STEP_PERIOD)
  for step = latest - 3, latest do
    steps[#steps + 1] = { -1.9 + 0.62 * (step % 8), -5.3 - 0.35 * (step % 2), time - step * STEP_PERIOD }
  end
  return steps
end

local fragment_code = [[
#version 450
// Rings spread from each drip and footstep, and bend the reflection. A footstep also leaves foam.
in vec2 uv; // x and z in the cave

uniform sampler2D reflection;
uniform vec2 rows;      // the reflection of row y is at row rows.x * y + rows.y
uniform vec3 tint;
uniform vec3 depth_color;
uniform vec3 drips[4];  // x, z, seconds since
uniform vec3 steps[4];

out vec4 result;

// The slope of the water. It is exactly 0 ahead of the first ring and behind the last.
float rings(vec3 source, float speed, float strength) {
  float behind = source.z * speed - distance(uv, source.xy);
  if (behind <= 0.0 || behind >= 0.75) return 0.0;
  return strength * sin(behind * 25.0) * (1.0 - behind / 0.75) * max(1.0 - source.z / 2.0, 0.0);
}

void main() {
  float slope = 0.0;
  float foam = 0.0;
  for (int i = 0; i < 4; i++) {
    slope += rings(drips[i], 0.7, 0.8) + rings(steps[i], 0.5, 1.0);
    float crown = abs(distance(uv, steps[i].xy) - 0.06 - 0.35 * steps[i].z);
    foam += max(1.0 - crown / 0.07, 0.0) * max(1.0 - steps[i].z / 0.6, 0.0);
  }
  vec2 pixel = vec2(gl_FragCoord.x, rows.x * gl_FragCoord.y + rows.y) + slope * vec2(3.0, 6.0);
  vec3 mirrored = textureLod(reflection, pixel / vec2(textureSize(reflection, 0)), 0.0).rgb;
  mirrored *= 1.0 - 0.25 * step(10.5, -uv.y); // the far pool is darker, to set it off from the daylight
  vec3 glint = vec3(0.2, 0.36, 0.4) * max(slope, 0.0) + vec3(0.7, 0.9, 0.9) * foam;
  result = vec4(mirrored * tint + depth_color + glint, 1.0);
}
]]

local material = gfx.material {
  shader = gfx.shader { fragment_code = fragment_code },
  uniforms = { tint = pools.tint, depth_color = pools.depth_color },
  sampler = { filter = "linear", wrap = "clamp" },
  depth = "less",
}

---@param near number
---@param far number
---@return userdata
local function sheet(near, far)
  return gfx.mesh {
    topology = "strip",
    position = { {-6, 0, far}, {6, 0, far}, {-6, 0, near}, {6, 0, near} },
    uv = { {-6, far}, {6, far}, {-6, near}, {6, near} },
  }
end

pools.near, pools.far = sheet(-3, -10), sheet(-11, -28)

---@param mesh userdata
---@param time number
---@param reflection userdata
---@param rows number[]
local function draw_water(mesh, time, reflection, rows)
  gfx.draw {
    material = material,
    mesh = mesh,
    transform = view.transform,
    uniforms = { reflection = reflection, rows = rows, drips = pools.drips(time), steps = pools.steps(time) },
  }
end

local mirror = gfx.target { size = view.size }

---A true reflection: `draw_mirrored` draws the world upside down into a render target.
---@param mesh userdata
---@param time number
---@param draw_mirrored fun()
function pools.draw_with_target(mesh, time, draw_mirrored)
  gfx.draw_to(mirror, draw_mirrored)
  draw_water(mesh, time, mirror, {1, 0})
end

---A cheap reflection: the picture so far, flipped about the row where the water meets depth z.
---@param mesh userdata
---@param time number
---@param z number
function pools.draw_with_snapshot(mesh, time, z)
  local _, shore = view.project(0, 0, z)
  draw_water(mesh, time, gfx.snapshot(), { -1, 2 * math.floor(shore + 0.5) })
end

---Drips on their way down, and the spray that footsteps throw up.
---@param time number
function pools.draw_drops(time)
  for _, drip in ipairs(pools.drips(time)) do
    local height = 4 - GRAVITY / 2 * (drip[3] - DRIP_PERIOD + math.sqrt(8 / GRAVITY)) ^ 2
    if drip[3] > DRIP_PERIOD - math.sqrt(8 / GRAVITY) then
      glow(view.transform, { drip[1], height, drip[2] }, 0.09, DROP_TINT)
    end
  end
  for _, step in ipairs(pools.steps(time)) do
    local age = step[3]
    for drop = 1, 14 do
      local angle, speed = drop * 2.4, 0.4 + 0.8 * shapes.hash(drop, 5)
      local height = (1.4 + 1.6 * shapes.hash(drop, 6)) * age - GRAVITY / 2 * age * age
      if height > 0 then
        local at = { step[1] + math.cos(angle) * speed * age, height, step[2] + math.sin(angle) * speed * age }
        glow(view.transform, at, 0.055, DROP_TINT)
      end
    end
  end
end

return pools
