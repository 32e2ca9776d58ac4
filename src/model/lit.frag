#version 450
// A key light, a fill light and a sky, all of which move with the camera.
in vec3 direction;
in vec2 place;
in vec4 paint;
uniform sampler2D base_texture;
uniform vec3 emission;
uniform float cutoff;
uniform bool blended;
uniform bool shaded;
out vec4 result;

void main() {
  vec4 texel = texture(base_texture, place);
  float alpha = texel.a * paint.a;
  if (alpha < cutoff) discard;
  vec3 base = pow(texel.rgb, vec3(2.2)) * paint.rgb;
  if (shaded) {
    vec3 n = (gl_FrontFacing ? direction : -direction) / max(length(direction), 1e-6);
    // Normals that contradict their triangle's winding would leave it dark.
    n *= n.z < -0.5 ? -1.0 : 1.0;
    float key = max(dot(n, vec3(-0.48, 0.6, 0.64)), 0.0);
    float fill = max(dot(n, vec3(0.8, 0.0, 0.6)), 0.0);
    float light = 0.08 + 0.04 * n.y + 0.82 * key + 0.16 * fill;
    float highlight = pow(max(dot(n, vec3(-0.265, 0.331, 0.905)), 0.0), 32.0);
    base = (base + 0.004) * light + 0.05 * highlight + emission;
  }
  result = vec4(pow(base, vec3(1.0 / 2.2)), blended ? alpha : 1.0);
}
