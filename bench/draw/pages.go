package main

import (
	"github.com/hajimehoshi/bitmapfont/v4"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/bench/scenes"
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// messages returns the scene of wrapped, outlined messages with markup, in one language. Each has a count that changes twice a second.
func messages(language string) func(stage) func(int) {
	return func(s stage) func(int) {
		s.mountData()
		words := must(locale.Load(s.IRuntime, "text"))
		font := must(assets.Store(s.Assets(), "pixels", assets.FontFromFace(bitmapfont.Face, 12), assets.Reuse))
		check(words.SetFont("en", font))
		check(words.Set(language))
		style := words.Style(runtime.TextStyle{Size: 12, Wrap: 140, Align: runtime.AlignStart, Markup: true, Outline: 1})
		return func(frame int) {
			for i := range s.count {
				message := words.Markup("found", locale.String("Name", "Robin"), locale.Count(i*100+(frame+i)/30))
				s.DrawText(message, scenes.Position(i, frame), style)
			}
		}
	}
}

// menus draws themed panels of twenty widgets each.
func menus(s stage) func(int) {
	const widgets = 20
	s.mountData()
	menu := ui.New(s.IRuntime, must(ui.LoadTheme(s.Assets(), "menu.theme.json")))
	bunnies := s.bunnies()
	volume, level, on, name := float32(0.5), 1, true, "Robin"
	return func(frame int) {
		menu.Begin(s.Pane())
		for panel := range s.count / widgets {
			at := scenes.Position(panel, 0).Scale(0.7)
			menu.BeginPanel(geom.R(at.X, at.Y, 200, 200))
			menu.Heading("Pack")
			menu.Slider("Music", &volume, 0, 1, 0.1)
			menu.Choice("Difficulty", &level, "Easy", "Normal", "Hard")
			menu.Toggle("Hints", &on)
			menu.TextField("Name", &name, "")
			menu.Bar("Health", float32(frame%100)/100)
			menu.RichText("A [color=#fc3]lantern[/color] that burns with no oil.")
			menu.Grid(6, 0)
			for slot := range 12 {
				menu.Slot(bunnies[slot%len(bunnies)], panel+slot, false)
			}
			menu.EndGrid()
			menu.Button("Done")
			menu.EndPanel()
		}
		menu.End()
	}
}
