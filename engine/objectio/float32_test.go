package objectio

import (
	"bytes"
	"flag"
	"math"
	"testing"
)

var stride = flag.Uint64("float32.stride", 9973, "compare every nth float32 with strconv; 1 takes minutes")

func TestFloat32IsWrittenAsStrconvWritesIt(t *testing.T) {
	var got, want []byte
	check := func(bits uint32) {
		f := math.Float32frombits(bits)
		var gotOK, wantOK bool
		got, gotOK = appendFloat32(got[:0], f)
		if want, wantOK = appendFinite(want[:0], float64(f), 32); gotOK != wantOK || !bytes.Equal(got, want) {
			t.Fatalf("%#x: got %s, want %s", bits, got, want)
		}
	}
	for bits := uint64(0); bits <= math.MaxUint32; bits += *stride {
		check(uint32(bits))
	}
	for top := range uint32(1 << 15) { // short fractions and powers of two, with their neighbours
		check(top<<17 - 1)
		check(top << 17)
		check(top<<17 + 1)
	}
}
