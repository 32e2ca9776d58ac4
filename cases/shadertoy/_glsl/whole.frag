// A shader as The Book of Shaders writes them.
#ifdef GL_ES
precision mediump float;
#endif

uniform vec2 u_resolution;
uniform float u_time;
varying vec2 v_texcoord;

void main() {
  vec2 cell = floor(vec2(gl_FragCoord.y, v_texcoord.y * u_resolution.y));
  gl_FragColor = vec4(cell * vec2(8.0, 4.0), u_time * u_resolution.x, 0.0) / 255.0;
}
