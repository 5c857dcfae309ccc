// Package wasm rewrites a WebAssembly module from Go's linker so that it compresses better.
// The result is plain WebAssembly, and does the same.
package wasm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

// header starts every module: the magic number and version 1.
const header = "\x00asm\x01\x00\x00\x00"

const (
	codeSection = 10
	dataSection = 11
	// dataCountSection comes before the others where instructions name segments by their numbers.
	dataCountSection = 12
)

// Shrink returns the module rewritten. A function or a data section that is not in
// the form that Go 1.26 writes is left as it is.
func Shrink(module []byte) ([]byte, error) {
	sections, ok := bytes.CutPrefix(module, []byte(header))
	if !ok {
		return nil, errors.New("not a WebAssembly module")
	}
	out := append(make([]byte, 0, len(module)), header...)
	segmentsAreNamed := false
	for r := (reader{rest: sections}); len(r.rest) > 0; {
		offset := len(module) - len(r.rest)
		id := r.byte()
		section := r.sized()
		if r.failed {
			return nil, fmt.Errorf("the section at byte %d is cut short", offset)
		}
		switch id {
		case codeSection:
			section = rewriteCode(section)
		case dataCountSection:
			segmentsAreNamed = true
		case dataSection:
			if !segmentsAreNamed {
				section = joinSegments(section)
			}
		}
		out = appendSized(append(out, id), section)
	}
	return out, nil
}

// rewriteCode rewrites each function of a code section.
func rewriteCode(section []byte) []byte {
	r := reader{rest: section}
	count := r.unsigned()
	out := binary.AppendUvarint(make([]byte, 0, len(section)), count)
	for len(r.rest) > 0 {
		out = appendSized(out, shortenBranches(r.sized()))
	}
	if r.failed {
		return section
	}
	return out
}
