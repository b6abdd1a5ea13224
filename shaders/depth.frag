#version 330 core
// For the shadow map, which keeps only depth.

void main() {}
