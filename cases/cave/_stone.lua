-- The stone of the cave: its textures, its lights and its Gouraud-shaded material.
local shapes = require("_shapes")
local view = require("_view")

local stone = { texture_size = 64 }

---Flagstones: the cells around scattered points, with dark cracks between them. It tiles.
---@param x integer
---@param y integer
---@return integer red
---@return integer green
---@return integer blue
---@return integer alpha
function stone.flagstone_texel(x, y)
  local nearest, second, shade = math.huge, math.huge, 0
  for row = y // 16 - 1, y // 16 + 1 do
    for column = x // 16 - 1, x // 16 + 1 do
      local dx = (column + 0.1 + 0.8 * shapes.hash(column % 4, row % 4)) * 16 - x
      local dy = (row + 0.1 + 0.8 * shapes.hash(column % 4 + 9, row % 4)) * 16 - y
      local distance = math.sqrt(dx * dx + dy * dy)
      if distance < nearest then
        nearest, second, shade = distance, nearest, shapes.hash(column % 4, row % 4 + 9)
      else
        second = math.min(second, distance)
      end
    end
  end
  local light = (0.3 + 0.7 * shapes.ease(0, 2.5, second - nearest)) * (175 + 55 * shade + 24 * shapes.hash(x, y))
  return math.floor(light), math.floor(light * 0.94), math.floor(light * (0.94 - 0.1 * shade)), 255
end

---@param x integer
---@param y integer
---@return integer red
---@return integer green
---@return integer blue
---@return integer alpha
local function grain_texel(x, y)
  local light = 222 + 32 * shapes.noise(x / 6, y / 3) + 34 * shapes.noise(x / 1.7, y / 1.3)
  light = math.floor(shapes.hash(x, y + 99) < 0.03 and light * 0.72 or light)
  return light, light, light, 255
end

local size = { stone.texture_size, stone.texture_size }
local smooth = { filter = "linear", mipmap = "linear" }
stone.flagstones = { texture = gfx.texture { size = size, pixels = stone.flagstone_texel }, sampler = smooth }
stone.grain = {
  texture = gfx.texture { size = size, pixels = grain_texel },
  sampler = { filter = "linear", mipmap = "linear", wrap = "mirror" },
}

stone.ambient = {0.11, 0.13, 0.26}
stone.to_sun = {-0.48, 0.8, 0.36}
stone.sunlight = {1.3, 0.98, 0.58}
stone.wisp_colors = { {2.6, 0.9, 0.25}, {0.2, 1.7, 1.9} }
stone.haze = {0.13, 0.38, 0.47}

---Where the two point lights are: each circles in front of one head.
---@param time number
---@return number[][]
function stone.wisps(time)
  return {
    { -2.0 + 1.1 * math.sin(time * 1.1), 1.3 + 0.5 * math.sin(time * 1.7), -7.7 + 0.3 * math.cos(time * 1.1) },
    { 2.3 - 1.2 * math.sin(time * 0.9), 1.5 + 0.6 * math.cos(time * 1.3), -8.2 + 0.3 * math.cos(time * 0.9) },
  }
end

local vertex_code = [[
#version 450
// Gouraud shading: ambient light, the sun and two point lights, worked out at each vertex.
in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 color; // alpha: how much of the sun reaches the vertex

uniform mat4 transform;
uniform vec3 ambient;
uniform vec3 to_sun;
uniform vec3 sunlight;
uniform vec3 wisps[2];
uniform vec3 wisp_colors[2];

out vec3 light;
out vec2 place;
out float height;
out float haziness;

void main() {
  vec3 total = ambient + sunlight * color.a * max(dot(normal, to_sun), 0.0);
  for (int i = 0; i < 2; i++) {
    vec3 toward = wisps[i] - position;
    total += wisp_colors[i] * max(dot(normal, normalize(toward)), 0.0) / (1.0 + dot(toward, toward));
  }
  light = color.rgb * total;
  place = uv;
  height = position.y;
  haziness = clamp((-position.z - 11.0) / 18.0, 0.0, 1.0);
  gl_Position = transform * vec4(position, 1.0);
}
]]

local fragment_code = [[
#version 450
in vec3 light;
in vec2 place;
in float height;
in float haziness;

uniform sampler2D surface;
uniform vec3 haze;
uniform float lowest; // a reflection leaves out what is under water

out vec4 result;

void main() {
  vec3 lit = texture(surface, place).rgb * light;
  if (height < lowest) discard;
  result = vec4(mix(lit, haze, haziness), 1.0);
}
]]

local material = gfx.material {
  shader = gfx.shader { vertex_code = vertex_code, fragment_code = fragment_code },
  uniforms = {
    ambient = stone.ambient,
    to_sun = stone.to_sun,
    sunlight = stone.sunlight,
    wisp_colors = stone.wisp_colors,
    haze = stone.haze,
  },
  depth = "less",
}

---@class cave.Shot
---@field time number
---@field mirrored? boolean as the water at height 0 shows it

---@param shot cave.Shot
---@return userdata
function stone.transform(shot)
  return shot.mirrored and view.transform * mat.scale(1, -1, 1) or view.transform
end

---The alpha of a vertex's colour says how much of the sun reaches it.
---@param shot cave.Shot
---@param mesh userdata
---@param surface table stone.grain or stone.flagstones
function stone.draw(shot, mesh, surface)
  gfx.draw {
    material = material,
    mesh = mesh,
    transform = stone.transform(shot),
    cull = shot.mirrored and "front" or "back",
    uniforms = { surface = surface, wisps = stone.wisps(shot.time), lowest = shot.mirrored and 0 or -100 },
  }
end

return stone
