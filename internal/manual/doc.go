// Package manual has no code. Its test type-checks every Go sample in the README and the docs.
//
// A sample that starts with a package clause must be a whole program. Any other
// is a fragment, which needs no imports and may leave variables unused. It sees:
//
//   - what the earlier fragments of its page declare;
//   - rt, e, world, t and err;
//   - what testdata/PAGE.txt declares, in Go. There the line "//include DIR"
//     stands for the files of a package.
package manual
