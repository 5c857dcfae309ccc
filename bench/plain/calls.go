package main

import (
	"bytes"
	"image/color"
	"image/png"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/sortie/sortie/bench/scenes"
	"github.com/sortie/sortie/examples/bunnymark/workload"
	"github.com/sortie/sortie/geom"
)

func each(count int, draw func(screen *ebiten.Image, i int, at geom.Vec)) painter {
	return func(screen *ebiten.Image, frame int) {
		for i := range count {
			draw(screen, i, scenes.Position(i, frame))
		}
	}
}

func place(at geom.Vec) (m ebiten.GeoM) {
	m.Translate(float64(at.X), float64(at.Y))
	return m
}

func bunnies() (images [workload.Images]*ebiten.Image) {
	for i := range images {
		images[i] = ebiten.NewImageFromImage(workload.Image(i))
	}
	return images
}

func calls(count int) painter {
	images := bunnies()
	return each(count, func(screen *ebiten.Image, i int, at geom.Vec) {
		screen.DrawImage(images[i%len(images)], &ebiten.DrawImageOptions{GeoM: place(at)})
	})
}

func sheets(count int) painter {
	var sheets [scenes.Sheets]*ebiten.Image
	for i := range sheets {
		sheets[i] = ebiten.NewImageFromImage(scenes.Art(i, scenes.SheetSide))
	}
	cells := make([]*ebiten.Image, count)
	for i := range cells {
		cells[i] = sheets[i%len(sheets)].SubImage(scenes.Cell(i)).(*ebiten.Image)
	}
	return each(count, func(screen *ebiten.Image, i int, at geom.Vec) {
		screen.DrawImage(cells[i], &ebiten.DrawImageOptions{GeoM: place(at)})
	})
}

func writer() func(screen *ebiten.Image, line string, at geom.Vec) {
	font, err := text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF))
	check(err)
	face := &text.GoTextFace{Source: font, Size: scenes.TextSize}
	options := &text.DrawOptions{}
	return func(screen *ebiten.Image, line string, at geom.Vec) {
		options.GeoM = place(at)
		text.Draw(screen, line, face, options)
	}
}

func lines(count int) painter {
	write := writer()
	return each(count, func(screen *ebiten.Image, _ int, at geom.Vec) { write(screen, scenes.Line, at) })
}

func counters(count int) painter {
	var counter []byte
	write := writer()
	return func(screen *ebiten.Image, frame int) {
		for i := range count {
			counter = scenes.Counter(counter[:0], i, frame)
			write(screen, string(counter), scenes.Position(i, frame))
		}
	}
}

func shapes(count int) painter {
	return each(count, func(screen *ebiten.Image, i int, at geom.Vec) {
		switch i % 4 {
		case 0:
			vector.FillRect(screen, at.X, at.Y, 20, 12, color.White, false)
		case 1:
			vector.StrokeRect(screen, at.X+1, at.Y+1, 28, 18, 2, color.White, false)
		case 2:
			vector.StrokeLine(screen, at.X, at.Y, at.X+25, at.Y+9, 2, color.White, false)
		case 3:
			vector.FillCircle(screen, at.X, at.Y, 8, color.White, false)
		}
	})
}

func blends(count int) painter {
	images := bunnies()
	modes := [...]ebiten.Blend{ebiten.BlendSourceOver, ebiten.BlendLighter}
	return each(count, func(screen *ebiten.Image, i int, at geom.Vec) {
		screen.DrawImage(images[i%len(images)], &ebiten.DrawImageOptions{GeoM: place(at), Blend: modes[i%2]})
	})
}

func shaders(count int) painter {
	source, err := scenes.Shaders.ReadFile("flash.kage")
	check(err)
	flash, err := ebiten.NewShader(source)
	check(err)
	images := bunnies()
	return each(count, func(screen *ebiten.Image, i int, at geom.Vec) {
		img := images[i%len(images)]
		if i%2 == 0 {
			screen.DrawImage(img, &ebiten.DrawImageOptions{GeoM: place(at)})
		} else {
			screen.DrawRectShader(workload.Side, workload.Side, flash, &ebiten.DrawRectShaderOptions{GeoM: place(at), Images: [4]*ebiten.Image{img}})
		}
	})
}

func targets(count int) painter {
	var targets [scenes.Targets]*ebiten.Image
	for i := range targets {
		targets[i] = ebiten.NewImage(scenes.TargetSide, scenes.TargetSide)
	}
	return each(count, func(screen *ebiten.Image, i int, at geom.Vec) {
		target := targets[i/2%len(targets)]
		if i%2 == 0 {
			vector.FillRect(target, 4, 4, 20, 12, color.White, false)
		} else {
			screen.DrawImage(target, &ebiten.DrawImageOptions{GeoM: place(at)})
		}
	})
}

func loading(count int) painter {
	files, names := scenes.Pictures(count)
	var loaded []*ebiten.Image
	draw := each(count, func(screen *ebiten.Image, i int, at geom.Vec) {
		img, err := png.Decode(bytes.NewReader(files[names[i]].Data))
		check(err)
		loaded = append(loaded, ebiten.NewImageFromImage(img))
		screen.DrawImage(loaded[i], &ebiten.DrawImageOptions{GeoM: place(at)})
	})
	return func(screen *ebiten.Image, frame int) {
		for _, img := range loaded {
			img.Deallocate()
		}
		loaded = loaded[:0]
		draw(screen, frame)
	}
}
