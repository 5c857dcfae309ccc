package packaged

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestATranscriptKeepsBothEndsAndIsBounded(t *testing.T) {
	source := make([]byte, 8*tailSize)
	for i := range source {
		source[i] = byte(i*i>>7 + i)
	}
	rapid.Check(t, func(t *rapid.T) {
		var kept transcript
		total := 0
		for _, size := range rapid.SliceOfN(rapid.IntRange(0, tailSize), 0, 8).Draw(t, "writes") {
			n, err := kept.Write(source[total : total+size])
			if n != size || err != nil || len(kept.tail) > 2*tailSize {
				t.Fatalf("wrote %d of %d bytes (%v), and holds %d", n, size, err, len(kept.tail))
			}
			total += size
		}
		want := source[:total]
		if lost := total - headSize - tailSize; lost > 0 {
			want = fmt.Appendf(nil, "%s\n[%d bytes are left out]\n%s", want[:headSize], lost, want[total-tailSize:])
		}
		if !bytes.Equal([]byte(kept.String()), want) {
			t.Fatalf("the transcript of %d bytes is wrong", total)
		}
	})
}

func TestTheCauseIsPickedOut(t *testing.T) {
	const trace = "\n\ngoroutine 7 [running]:\nmain.f()\n\tmain.go:3\n"
	for _, c := range []struct {
		status        int
		printed, want string
	}{
		{1, "no data\r\n", "no data"},
		{1, "1\n2\n3\n4\n5\n6\n7\n", "2\n3\n4\n5\n6\n7"},
		{2, "a warning\npanic: out of range\n\tagain" + trace, "panic: out of range\n\tagain"},
		{2, "fatal error: concurrent map writes" + trace, "fatal error: concurrent map writes"},
		{1, "panic: caught" + trace + "1\n2\n3\n4\n5\nthe end", "1\n2\n3\n4\n5\nthe end"},
		{1, "a\x00b\x1b\xff", "ab\ufffd"},
		{1, strings.Repeat("é", 1000), strings.Repeat("é", dialogColumns) + "..."},
		{137, " \n", "It ended with exit status 137."},
		{-0x3ffffffb, "", "It ended with exit status 0xc0000005."},
	} {
		if got := cause(ending{status: c.status}, c.printed); got != c.want {
			t.Errorf("the cause in %.60q is %.60q, want %.60q", c.printed, got, c.want)
		}
	}
}
