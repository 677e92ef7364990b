#version 330
/* 1) it's a shader */
void main() { gl_FragColor = vec4(1.0); }
