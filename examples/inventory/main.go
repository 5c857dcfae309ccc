// Inventory is a themed menu with a bag, options and rebinding, and a dialogue box. It works by keyboard,
// gamepad, mouse or touch. Resize the window: the art keeps its pixels, and the text stays sharp.
package main

import (
	"embed"
	"io/fs"
	"log"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/engine/ui/controls"
	"github.com/sortie/sortie/engine/ui/dialogue"
	"github.com/sortie/sortie/engine/ui/options"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/input"
)

//go:embed data
var embedded embed.FS

var (
	files, _ = fs.Sub(embedded, "data")
	config   = runtime.Config{Title: "inventory", Width: 320, Height: 180, WindowWidth: 960, WindowHeight: 540, Files: files}
)

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

var kinds = [...]struct{ frame, about string }{
	{"sword", "[color=#ffd36e]Sword[/color]\nNotched, but it still cuts."},
	{"potion", "[color=#e04a5a]Potion[/color]\nMends most things."},
	{"coin", "[color=#ffd36e]Coin[/color]\nThe pedlar likes these."},
	{"gem", "[color=#7fd6f5]Blue stone[/color]\nIt hums at night."},
	{"herb", "[color=#6fd08c]Herb[/color]\nBitter."},
}

// stack is what a slot of the bag holds. A count of 0 is nothing.
type stack struct{ kind, count int }

type menu struct {
	*ui.UI
	rt       runtime.IRuntime
	art      *assets.Sheet
	tab      int
	bag      [198]stack
	discard  *stack // what the player is being asked about
	sound    options.Sound
	screen   options.Screen
	controls *controls.Page
}

func run(rt runtime.IRuntime) error {
	e := engine.New(rt, 1)
	e.Background = runtime.RGB(0x1c3038)
	e.Actions.Define("Jump", engine.Key(input.KeySpace), engine.Button(input.PadSouth))
	e.Actions.Define("Attack", engine.Key(input.KeyX), engine.Mouse(input.MouseLeft), engine.Button(input.PadWest))
	e.Actions.Define("Map", engine.Key(input.KeyM), engine.Button(input.PadNorth))
	sequences := sequence.Install(e)
	theme, err := ui.LoadTheme(rt.Assets(), "menu.theme.json")
	if err != nil {
		return err
	}
	script, err := assets.Load[sequence.Script](rt.Assets(), "shop.sequence.json")
	if err != nil {
		return err
	}
	sheet, err := assets.Load[assets.Sheet](rt.Assets(), "ui.json")
	if err != nil {
		return err
	}

	m := &menu{UI: ui.New(rt, theme), rt: rt, sound: options.DefaultSound(), screen: options.DefaultScreen(), controls: controls.NewPage(e.Actions)}
	m.art, _ = assets.Get(rt.Assets(), sheet)
	m.Crisp = true
	for i := range 31 {
		m.bag[i*7%44] = stack{kind: i % len(kinds), count: 1 + i*i%12*min(i%len(kinds), 1)}
	}
	box := dialogue.Install(e, sequences, theme)
	box.UI.Crisp = true
	box.Portrait = func(_, _ string) runtime.SpriteID { return m.art.Sprite("face") }

	e.World.Spawn(sequence.Runner{Script: script})
	e.AddAt(engine.Draw, engine.MenuOrder, "menu", func() {
		if !sequences.Busy(0) {
			m.draw()
		}
	})
	return e.Run()
}

func (m *menu) draw() {
	m.Begin(geom.Rect{})
	screen := m.SafeArea().Grow(-4)
	m.BeginPanel(m.Inset(screen, ui.Margins{Bottom: 17}))
	m.Tabs(&m.tab, "Bag", "Options", "Controls")
	m.Push(m.tab)
	switch m.tab {
	case 0:
		m.drawBag()
	case 1:
		m.sound.Show(m.UI, m.rt)
		m.screen.Show(m.UI, m.rt)
	default:
		m.controls.Show(m.UI)
	}
	m.Pop()
	m.EndPanel()

	m.Split(m.Anchor(screen, ui.BottomEnd, geom.V(170, m.Theme.RowHeight)), 0, 0, 0)
	m.Prompt(ui.Accept, "Move")
	m.Prompt(ui.Alternate, "Discard")
	m.Prompt(ui.Back, "Quit")
	if m.Pressed(ui.Back) {
		m.rt.CloseWindow()
	}
	if m.discard != nil {
		m.askToDiscard()
	}
	m.End()
}

func (m *menu) drawBag() {
	m.Bar("Weight", 0.6)
	m.BeginScroll("bag", m.Rest())
	m.Grid(9, 0)
	for i, held := range m.bag {
		var icon runtime.SpriteID
		if held.count > 0 {
			icon = m.art.Sprite(kinds[held.kind].frame)
		}
		m.Slot(icon, held.count, false)
		if from, ok := m.DropTarget(); ok {
			m.bag[from], m.bag[i] = m.bag[i], m.bag[from]
		}
		if held.count == 0 {
			continue
		}
		m.DragSource(i, icon)
		m.Tooltip(kinds[held.kind].about)
		if m.Last().Focused && m.Pressed(ui.Alternate) {
			m.discard = &m.bag[i]
		}
	}
	m.EndScroll()
}

func (m *menu) askToDiscard() {
	switch m.Ask("Discard it?", "It will be gone for good.", "Keep it", "Discard") {
	case 0:
		m.discard = nil
	case 1:
		*m.discard = stack{}
		m.discard = nil
	}
}
