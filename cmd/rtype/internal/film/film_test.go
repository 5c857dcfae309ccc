package film_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"testing"
	"time"

	"github.com/sortie/sortie/cmd/rtype/internal/film"
)

func TestAReelKeepsTheLatestPicturesAndTheirCommonColors(t *testing.T) {
	reel := film.NewReel(2, 50*time.Millisecond)
	if reel.Encode(&bytes.Buffer{}) == nil {
		t.Error("an empty reel made a file")
	}
	for n := range uint8(3) {
		// 400 colours of one pixel each, and then 100 pixels of one colour.
		picture := image.NewRGBA(image.Rect(0, 0, 500, 1))
		for x := range 500 {
			picture.Set(x, 0, color.RGBA{uint8(min(x, 400) / 2), uint8(min(x, 400) % 2), 100 * n, 255})
		}
		reel.Add(picture)
	}
	var file bytes.Buffer
	if err := reel.Encode(&file); err != nil {
		t.Fatal(err)
	}
	got, err := gif.DecodeAll(&file)
	if err != nil || len(got.Image) != 2 {
		t.Fatalf("want two pictures: %v", err)
	}
	for i, picture := range got.Image {
		if want := (color.RGBA{200, 0, uint8(100 + 100*i), 255}); picture.At(499, 0) != want {
			t.Errorf("picture %d ends in %v, want %v", i, picture.At(499, 0), want)
		}
	}
}

func TestARareBrightColorOutlastsACommonGradient(t *testing.T) {
	picture := image.NewRGBA(image.Rect(0, 0, 1000, 4))
	for y := range 4 {
		for x := range 1000 {
			picture.Set(x, y, color.RGBA{uint8(x % 10), uint8(x / 10 % 10), uint8(x / 100), 255})
		}
	}
	spark := color.RGBA{255, 240, 80, 255}
	picture.Set(7, 2, spark)
	reel := film.NewReel(1, time.Second)
	reel.Add(picture)
	var file bytes.Buffer
	if err := reel.Encode(&file); err != nil {
		t.Fatal(err)
	}
	got, err := gif.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	if got.At(7, 2) != spark {
		t.Errorf("the spark has become %v", got.At(7, 2))
	}
}
