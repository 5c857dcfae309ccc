package objectio

import (
	"bytes"
	"flag"
	"math"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func TestShortDecimalsAreReadAsStrconvReadsThem(t *testing.T) {
	check := func(t interface{ Fatalf(string, ...any) }, text string) {
		x, length := shortDecimal(text)
		if length == 0 {
			return
		}
		wide, _ := strconv.ParseFloat(text[:length], 64)
		narrow, _ := strconv.ParseFloat(text[:length], 32)
		if length != numberLength(text) || math.Float64bits(x) != math.Float64bits(wide) || float32(x) != float32(narrow) {
			t.Fatalf("%q: got %v from %d bytes", text, x, length)
		}
	}
	texts := rapid.OneOf(rapid.StringMatching(`-?[0-9]{1,9}(\.[0-9]{0,9})?[e.,]?`), rapid.StringMatching(`[-0-9.eE+]{0,5}`))
	rapid.Check(t, func(t *rapid.T) { check(t, texts.Draw(t, "text")) })
	// Rounding twice goes wrong near the middle of two float32s.
	for bits := math.Float32bits(0.01); bits < math.Float32bits(1e9); bits += 9973 {
		middle := (float64(math.Float32frombits(bits)) + float64(math.Float32frombits(bits+1))) / 2
		check(t, strconv.FormatFloat(middle, 'f', 20, 64)[:exactDigits+1])
	}
}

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
