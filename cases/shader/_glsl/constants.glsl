#ifndef CONSTANTS
#define CONSTANTS
const ivec2 CENTRE = ivec2(24);
const int RADIUS = 20;
#endif
