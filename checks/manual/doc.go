// Package manual has no code. Its tests follow every link in the README and the
// docs, compile every Go and Kage sample, and show the one example that needs a GPU.
//
// A Go sample that starts with a package clause must be a whole program. Any other
// is a fragment, which needs no imports and may leave variables unused. It sees:
//
//   - what the earlier fragments of its page declare;
//   - rt, e, world, t and err;
//   - what testdata/PAGE.txt declares, in Go. There the line "//include DIR"
//     stands for the files of a package.
package manual
