#ifndef SHAPES
#define SHAPES
#include "constants.glsl"

bool in_diamond(ivec2 at) {
  ivec2 away = abs(at - CENTRE);
  return away.x + away.y < RADIUS;
}
#endif
