package main

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"
)

// shading is a gradient with a little noise.
func shading(side int) *image.NRGBA {
	img, random := image.NewNRGBA(image.Rect(0, 0, side, side)), rand.New(rand.NewPCG(1, 2))
	for i := range side * side {
		x, y, noise := i%side*200/side, i/side*200/side, random.IntN(8)
		copy(img.Pix[4*i:], []byte{byte(x + noise), byte(y + noise), byte(x ^ y), 255})
	}
	return img
}

func benchmarkTool(b *testing.B, name, line string) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			tool(b, line)
		}
	})
}

func BenchmarkPicture(b *testing.B) {
	b.Chdir(b.TempDir())
	for _, side := range []int{512, 1620} {
		write(b, "in.png", pngFile(b, shading(side)))
		for _, format := range []string{"rgba8", "bc7", "astc6x6"} {
			benchmarkTool(b, fmt.Sprint(format, "/", side), "convert in.png -o out.igxi --format "+format)
		}
		tool(b, "convert in.png -o plain.igxi")
		benchmarkTool(b, fmt.Sprint("extract/", side), "extract plain.igxi -o out.png")
	}
}

// BenchmarkFolder converts pictures of 64x64.
func BenchmarkFolder(b *testing.B) {
	b.Chdir(b.TempDir())
	file := pngFile(b, shading(64))
	for _, count := range []int{50, 500} {
		for i := range count {
			write(b, fmt.Sprintf("in/%d.png", i), file)
		}
		benchmarkTool(b, fmt.Sprint(count), "convert in -o out")
	}
}
