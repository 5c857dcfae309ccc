package main

import (
	"image"
	"image/draw"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime"
)

// palette gives each letter of a drawing its colour. Any other is transparent.
var palette = map[byte]uint32{
	'k': 0x2a1a2e,                // outline
	'w': 0xfff8ec, 'c': 0xf3d5b5, // white, cream
	'O': 0xffa347, 'o': 0xf0712c, 'u': 0xb8452a, // orange
	'Y': 0xfff3a0, 'y': 0xffcd3c, 'a': 0xd98a24, // gold
	'R': 0xff7a70, 'r': 0xe03c50, 'm': 0x92234a, // red
	'B': 0x9ff0f5, 'b': 0x3cb4dc, 'n': 0x2a62a8, // blue
	'G': 0xc2e862, 'g': 0x6cc04a, 'h': 0x35854a, 'j': 0x235a48, // green
	'S': 0xd5dcec, 's': 0x96a0c0, 't': 0x5c608a, // steel
	'D': 0xc08a58, 'd': 0x8f5a40, 'e': 0x6b4038, 'f': 0x4c2e36, // earth
	'P': 0xc990f0, 'p': 0x8c55c8, 'q': 0x56348c, // violet
}

func ink(letter byte) runtime.Color {
	if rgb, ok := palette[letter]; ok {
		return runtime.RGB(rgb)
	}
	return runtime.Color{}
}

// plot makes a picture from the colour of each pixel.
func plot(width, height int, at func(x, y int) runtime.Color) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		picture.Set(i%width, i/width, at(i%width, i/width))
	}
	return picture
}

// drawing makes a picture from rows of the palette's letters, separated by white space.
func drawing(text string) *image.NRGBA {
	rows := strings.Fields(text)
	return plot(len(rows[0]), len(rows), func(x, y int) runtime.Color { return ink(rows[y][x]) })
}

// mirrored makes a symmetrical picture from the rows of its left half and middle column.
func mirrored(half string) *image.NRGBA {
	rows := strings.Fields(half)
	for i, row := range rows {
		right := []byte(row[:len(row)-1])
		slices.Reverse(right)
		rows[i] += string(right)
	}
	return drawing(strings.Join(rows, " "))
}

// paste draws one picture over another, which it returns.
func paste(onto *image.NRGBA, picture image.Image, x, y int) *image.NRGBA {
	draw.Draw(onto, picture.Bounds().Add(image.Pt(x, y)), picture, image.Point{}, draw.Over)
	return onto
}

func blank(width, height int) *image.NRGBA { return image.NewNRGBA(image.Rect(0, 0, width, height)) }

// outlined returns a picture with a dark line round it, and so a pixel larger on each side.
func outlined(p *image.NRGBA) *image.NRGBA {
	return paste(plot(p.Rect.Dx()+2, p.Rect.Dy()+2, func(x, y int) runtime.Color {
		if p.NRGBAAt(x-2, y-1).A|p.NRGBAAt(x, y-1).A|p.NRGBAAt(x-1, y-2).A|p.NRGBAAt(x-1, y).A != 0 {
			return ink('k')
		}
		return runtime.Color{}
	}), p, 1, 1)
}

func enlarge(p *image.NRGBA, times int) *image.NRGBA {
	return plot(times*p.Rect.Dx(), times*p.Rect.Dy(), func(x, y int) runtime.Color { return runtime.Color(p.NRGBAAt(x/times, y/times)) })
}

// noise returns a number from 0 up to 1 that depends only on its arguments.
func noise(x, y int) float32 {
	random := engine.Random{State: uint64(x)<<32 ^ uint64(uint32(y))}
	return random.Float32()
}
