package wasm

import (
	"bytes"
	"encoding/hex"
	"slices"
	"strings"
	"testing"
)

func fromHex(t testing.TB, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// A function with an exit, a loop and three places. Its levels are 1 and 2, and then 5, 4 and 3.
const (
	prologue = "01 017f  2300 2101  0240 0340  0240 0240 0240  2000 0e02 000102  0b"
	epilogue = "0b 00 0b 4101 0b"
)

func TestBranches(t *testing.T) {
	for _, c := range []struct{ name, before, after string }{
		{"a jump to the next place", "4101 2100 0c02  0b 0b", "0c00  0b 0b"},
		{"a jump past one, from an if", "2001 0440 4102 2100 0c03 0b  0b 0b", "2001 0440 0c02 0b  0b 0b"},
		{"a jump back", "0b 4101 2100 0c01  0b", ""},
		{"a jump back, from an if as deep as its target", "0b 2001 0440 4101 2100 0c02 0b  0b", ""},
		{"a branch that is not to the loop", "4101 2100 0c01  0b 0b", ""},
		{"a place that the table lacks", "417f 2100 0c02  0b 0b", ""},
		{"a jump's bytes in a constant", "44 4101 2100 0c02 0000 1a  0b 0b", ""},
		{"a branch to the exit", "1007 0d03  0b 0b", "1007 0440 4101 0f 0b  0b 0b"},
		{"a branch to another block", "1007 0d02  0b 0b", ""},
		{"a function that reads its place", "4101 2100 0c02  0b 2000 1a  0b", ""},
		{"an indirect call, which borrows local 0", "4101 2100 0c02  0b 2001 2100 4100 2000 110000 1a  0b", "0c00  0b 2001 2100 4100 2000 110000 1a  0b"},
		{"a branch to the loop that sets no place", "4101 2100 0c02  0b 0c01  0b", ""},
		{"a table that leads to the loop", "4101 2100 0c02  0b 2001 0e01 0001  0b", ""},
		{"a jump back after one forward", "4101 2100 0c02  0b 4101 2100 0c01  0b", "0c00  0b 4101 2100 0c01  0b"},
		{"an exit that does more than return", "1007 0d03  0b 0b  0b 0b  1008 0240 0240", ""},
		{"an unknown instruction", "4101 2100 0c02  fd0c  0b 0b", ""},
	} {
		before := fromHex(t, prologue+c.before+epilogue)
		want := before
		if c.after != "" {
			want = fromHex(t, prologue+c.after+epilogue)
		}
		if got := shortenBranches(before); !bytes.Equal(got, want) {
			t.Errorf("%s:\n got %x\nwant %x", c.name, got, want)
		}
	}
}

func TestSegments(t *testing.T) {
	for _, c := range []struct{ name, before, after string }{
		{"near ones, out of order", "02  00 41c300 0b 01bb  00 41c000 0b 01aa", "01  00 41c000 0b 04aa0000bb"},
		{"far ones", "02  00 4100 0b 01aa  00 418010 0b 01bb", ""},
		{"overlapping ones", "02  00 4101 0b 01bb  00 4100 0b 02aaaa", ""},
		{"a passive one", "02  00 4100 0b 01aa  01 01bb", ""},
	} {
		before := fromHex(t, c.before)
		want := slices.Clone(before)
		if c.after != "" {
			want = fromHex(t, c.after)
		}
		if got := joinSegments(before); !bytes.Equal(got, want) {
			t.Errorf("%s:\n got %x\nwant %x", c.name, got, want)
		}
	}
}

func TestSegmentsThatAreCountedStayApart(t *testing.T) {
	module := appendSized(append([]byte(header), dataCountSection), []byte{2})
	module = appendSized(append(module, dataSection), fromHex(t, "02  00 4100 0b 01aa  00 4109 0b 01bb"))
	if got, err := Shrink(module); !bytes.Equal(got, module) {
		t.Errorf("got %x, %v, want %x", got, err, module)
	}
}

func TestWhatIsNotAWholeModuleIsAnError(t *testing.T) {
	for module, want := range map[string]string{"\x7fELF": "not a WebAssembly module", header + "\x0a\x05\x01": "byte 8 is cut short"} {
		if _, err := Shrink([]byte(module)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzShrink(f *testing.F) {
	code := appendSized([]byte{1}, fromHex(f, prologue+"1007 0d03 4102 2100 0c02 0b 0b"+epilogue))
	module := appendSized(append([]byte(header), codeSection), code)
	f.Add(appendSized(append(module, dataSection), fromHex(f, "02  00 4100 0b 01aa  00 4109 0b 01bb")))
	f.Fuzz(func(t *testing.T, module []byte) {
		original := slices.Clone(module)
		shrunk, err := Shrink(module)
		if !bytes.Equal(module, original) {
			t.Fatal("the input was changed")
		}
		if err != nil {
			return
		}
		if _, err := Shrink(shrunk); err != nil {
			t.Errorf("the result is not a module: %v", err)
		}
	})
}
