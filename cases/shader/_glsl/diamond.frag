#version 450
#include "constants.glsl"
#include "shapes.glsl"
in vec4 color;
out vec4 result;

void main() {
  result = in_diamond(ivec2(gl_FragCoord.xy)) ? color : vec4(color.bgr, 1.0);
}
