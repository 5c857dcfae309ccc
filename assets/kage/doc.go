// Package kage reads the declarations of a shader in Kage, Ebitengine's
// shading language. Compiling it is left to Ebitengine.
//
//   - List a shader's inputs: [Uniforms].
//   - Use a shader in a game: the runtime's LoadShader.
package kage
