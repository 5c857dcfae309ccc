package tiled_test

import (
	"cmp"
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets/tiled"
)

func benchmarkMaps(b *testing.B, name string, texts ...string) {
	for i, text := range texts {
		b.Run([]string{"TMX/", "TMJ/"}[i]+name, func(b *testing.B) {
			data := []byte(text)
			for b.Loop() {
				if _, err := tiled.Parse(level, data, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func variedCells(count int) []tiled.GID {
	cells := make([]tiled.GID, count)
	for i := range cells {
		cells[i] = tiled.GID(i * i / 97 % 101)
	}
	return cells
}

// BenchmarkParse reads one square layer.
func BenchmarkParse(b *testing.B) {
	for _, side := range []int{100, 1000} {
		for _, how := range encodings {
			if how != "" || side == 100 {
				texts := mapsOf(b, image.Rect(0, 0, side, side), variedCells(side*side), how)
				benchmarkMaps(b, fmt.Sprint(cmp.Or(how, "xml"), "/", side), texts...)
			}
		}
	}
}

// BenchmarkInfinite reads 1,000 chunks of 16x16, as Tiled writes an infinite map.
func BenchmarkInfinite(b *testing.B) {
	for _, how := range []string{"csv", "base64 zlib", "base64 gzip", "base64 zstd"} {
		var xmls, jsons []string
		xml, json := encode(b, variedCells(256), how)
		for i := range 1000 {
			xmls = append(xmls, fmt.Sprintf(`<chunk x="%d" y="%d" width="16" height="16">%s</chunk>`, i%40*16, i/40*16, xml))
			jsons = append(jsons, fmt.Sprintf(`{"x": %d, "y": %d, "width": 16, "height": 16, "data": %s}`, i%40*16, i/40*16, json))
		}
		texts := mapsOf(b, image.Rect(-16, 0, 0, 16), variedCells(256), how)
		benchmarkMaps(b, how,
			strings.Replace(texts[0], "<chunk", strings.Join(xmls, "\n")+"<chunk", 1),
			strings.Replace(texts[1], `"chunks": [`, `"chunks": [`+strings.Join(jsons, ",")+",", 1))
	}
}
