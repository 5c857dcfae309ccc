package main

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"os"

	"github.com/sortie/sortie/assets/imagefile"
	"github.com/sortie/sortie/igxi"
)

// sourceExtensions are the files that a batch takes. IGXI files are its output.
var sourceExtensions = []string{".png", ".jpg", ".jpeg", ".jfif", ".gif", ".bmp", ".webp", ".tga", ".qoi", ".tif", ".tiff", ".dds", ".astc"}

// readSource reads an input, whose contents decide its format.
func readSource(path string) (*igxi.Image, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	img, err := decodeSource(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return img, nil
}

func decodeSource(data []byte) (*igxi.Image, error) {
	switch string(data[:min(4, len(data))]) {
	case igxi.Magic:
		return igxi.Parse(data, igxi.Options{AllFormats: true})
	case igxi.DDSMagic:
		return igxi.ParseDDS(data)
	case igxi.ASTCMagic:
		return igxi.ParseASTC(data)
	}
	picture, err := imagefile.Decode(data)
	if errors.Is(err, imagefile.ErrFormat) {
		return nil, fmt.Errorf("%w, nor DDS, ASTC or IGXI", err)
	}
	if err != nil {
		return nil, err
	}
	if !isDeepPNG(data) {
		return igxi.FromNRGBA(picture), nil
	}
	// Package imagefile has vetted the size, but keeps only 8 bits.
	deep, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return igxi.FromImage(deep), nil
}

func isDeepPNG(data []byte) bool {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if _, indexed := config.ColorModel.(color.Palette); err != nil || indexed {
		return false
	}
	model := config.ColorModel
	return model == color.Gray16Model || model == color.RGBA64Model || model == color.NRGBA64Model
}
