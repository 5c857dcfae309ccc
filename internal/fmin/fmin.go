//go:build !wasm

// Package fmin is the built-in min of two floats, for inner loops. In WebAssembly that is
// a call, which takes a sixth of a tick of physics, so there it is written out to be inlined.
package fmin

// Of returns min(a, b).
func Of(a, b float32) float32 { return min(a, b) }
