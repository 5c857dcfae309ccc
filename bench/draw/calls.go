package main

import (
	"image"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/bench/scenes"
	"github.com/sortie/sortie/examples/bunnymark/workload"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

func (s stage) each(draw func(i int, at geom.Vec)) func(int) {
	return func(frame int) {
		for i := range s.count {
			draw(i, scenes.Position(i, frame))
		}
	}
}

func (s stage) sprite(img image.Image) runtime.SpriteID {
	return must(s.NewSprite(assets.Sprite{Texture: must(s.NewTexture(img))}))
}

func (s stage) bunnies() (sprites [workload.Images]runtime.SpriteID) {
	for i := range sprites {
		sprites[i] = s.sprite(workload.Image(i))
	}
	return sprites
}

func calls(s stage) func(int) {
	bunnies := s.bunnies()
	return s.each(func(i int, at geom.Vec) { s.DrawSprite(bunnies[i%len(bunnies)], at) })
}

func sheets(s stage) func(int) {
	var sheets [scenes.Sheets]runtime.SpriteID
	for i := range sheets {
		sheets[i] = s.sprite(scenes.Art(i, scenes.SheetSide))
	}
	return s.each(func(i int, at geom.Vec) {
		cell := scenes.Cell(i).Min
		part := runtime.Region{X: uint16(cell.X), Y: uint16(cell.Y), Width: scenes.CellSide, Height: scenes.CellSide}
		s.DrawSpriteAs(runtime.Look{Sprite: sheets[i%len(sheets)], Source: part}, geom.AtPoint(at))
	})
}

func text(s stage) func(int) {
	return s.each(func(_ int, at geom.Vec) { s.DrawText(scenes.Line, at, runtime.TextStyle{Size: scenes.TextSize}) })
}

func counters(s stage) func(int) {
	var text []byte
	return func(frame int) {
		for i := range s.count {
			text = scenes.Counter(text[:0], i, frame)
			s.DrawTextBytes(text, scenes.Position(i, frame), runtime.TextStyle{Size: scenes.TextSize})
		}
	}
}

func shapes(s stage) func(int) {
	white := runtime.RGB(0xffffff)
	return s.each(func(i int, at geom.Vec) {
		switch i % 4 {
		case 0:
			s.FillRectangle(geom.R(at.X, at.Y, 20, 12), white)
		case 1:
			s.DrawRectangle(geom.R(at.X, at.Y, 30, 20), 2, white)
		case 2:
			s.DrawLine(at, at.Add(geom.V(25, 9)), 2, white)
		case 3:
			s.FillCircle(at, 8, white)
		}
	})
}

func blends(s stage) func(int) {
	bunnies := s.bunnies()
	return s.each(func(i int, at geom.Vec) {
		s.SetBlend([...]runtime.Blend{runtime.BlendAlpha, runtime.BlendAdd}[i%2])
		s.DrawSprite(bunnies[i%len(bunnies)], at)
	})
}

func shaders(s stage) func(int) {
	bunnies := s.bunnies()
	flash := must(s.LoadShader("flash.kage"))
	return s.each(func(i int, at geom.Vec) {
		s.SetShader([...]runtime.ShaderID{0, flash}[i%2])
		s.DrawSprite(bunnies[i%len(bunnies)], at)
		s.ResetShader()
	})
}

func targets(s stage) func(int) {
	var targets [scenes.Targets]runtime.TextureID
	for i := range targets {
		targets[i] = must(s.NewRenderTarget(scenes.TargetSide, scenes.TargetSide))
	}
	return s.each(func(i int, at geom.Vec) {
		target := targets[i/2%len(targets)]
		if i%2 == 0 {
			s.SetTarget(target)
			s.FillRectangle(geom.R(4, 4, 20, 12), runtime.RGB(0xffffff))
		} else {
			s.ResetTarget()
			s.DrawTexture(target, geom.AtPoint(at), 0)
		}
	})
}

func loading(s stage) func(int) {
	files, names := scenes.Pictures(s.count)
	s.files.Mount(&vfs.Mount{Name: "pictures", FS: files})
	loaded := make([]runtime.SpriteID, s.count)
	draw := s.each(func(i int, at geom.Vec) {
		loaded[i] = must(s.LoadSprite(names[i]))
		s.DrawSprite(loaded[i], at)
	})
	return func(frame int) {
		for _, sprite := range loaded {
			s.UnloadSprite(sprite)
		}
		draw(frame)
	}
}
