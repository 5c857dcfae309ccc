package text

import (
	"strconv"
	"strings"
	"testing"
)

func BenchmarkLayout(b *testing.B) {
	scores := make([]string, 1<<16)
	for i := range scores {
		scores[i] = "Score: " + strconv.Itoa(1_000_000+37*i)
	}
	page := strings.Repeat("The quick brown fox jumps over the lazy dog. ", 22)
	for _, c := range []struct {
		name   string
		texts  []string
		wrap   float32
		growth float32
	}{
		{"same", scores[:1], 0, 0},
		{"new number", scores, 0, 0},
		{"new size", scores[:1], 0, 0.01},
		{"wrapped page", []string{page}, 400, 0},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			s := NewShaper()
			s.Layout(c.texts[0], Style{Size: 16})
			for i := 0; b.Loop(); i++ {
				s.Layout(c.texts[i%len(c.texts)], Style{Size: 16 + c.growth*float32(i%4096), Wrap: c.wrap})
			}
		})
	}
}

func BenchmarkRasterize(b *testing.B) {
	b.ReportAllocs()
	s := NewShaper()
	glyphs, _ := s.Layout("Score0123456789", Style{Size: 24})
	for i := 0; b.Loop(); i++ {
		s.Rasterize(glyphs[i%len(glyphs)].Key, 24, 0.25)
	}
}
