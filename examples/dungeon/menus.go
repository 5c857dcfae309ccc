package main

import (
	"errors"

	"github.com/hajimehoshi/bitmapfont/v4"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room"
	"github.com/sortie/sortie/engine/netplay/room/lobby"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/engine/touch"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/engine/ui/dialogue"
	"github.com/sortie/sortie/engine/ui/settings"
	"github.com/sortie/sortie/engine/ui/slots"
	"github.com/sortie/sortie/engine/ui/translate"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// menus is all that a player sees over the world. It changes the world only by commands, or by replacing it.
type menus struct {
	*game
	u        *ui.UI
	words    *locale.Locale
	scenes   *stack.Stack
	touch    *touch.Controls
	online   *lobby.Lobby
	slots    *slots.Page
	settings *settings.Page
	pause    engine.Action
	tab      int
	// start is the world before its first tick, for a new game.
	start ecs.Snapshot

	names          runtime.MarkupNames
	hearts         [3]runtime.SpriteID
	backdrop, logo runtime.SpriteID
}

func newMenus(g *game, saves vfs.WriteFS) (*menus, error) {
	e, rt := g.Engine, g.Runtime
	words, wordsErr := locale.Install(e, "text")
	theme, themeErr := ui.LoadTheme(rt.Assets(), "ui/menu.theme.json")
	font, fontErr := assets.Store(rt.Assets(), "pixels", assets.FontFromFace(bitmapfont.Face, 12), assets.Reuse)
	if err := errors.Join(wordsErr, themeErr, fontErr); err != nil {
		return nil, err
	}
	m := &menus{game: g, u: ui.New(rt, theme), words: words, scenes: stack.Install(e), touch: touch.Install(e)}
	err := words.SetFont("en", font) // The other languages fall back on it.
	m.loadPictures()
	m.pause = e.Actions.Define("pause", engine.Key(input.KeyEscape), engine.Button(input.PadStart), engine.TouchButton(input.PadStart))
	m.settings = settings.Open(rt, words, saves)
	m.slots = slots.New(e, g.registry, saves, 3)
	m.slots.Describe = m.describe
	m.slots.Autosave()
	m.online = lobby.Install(e, netplay.Options{MaxPlayers: maxPlayers}, room.Options{})
	m.online.OnEnter = m.play

	e.AddAt(engine.Draw, engine.MenuOrder, "hud", m.drawHUD)
	box := dialogue.Install(e, g.scripts, theme)
	box.CaptionHeight = 30
	box.Translate = translate.Lines(e, words, g.scripts)
	box.Portrait = func(_, mood string) runtime.SpriteID { return m.names.Icons[mood] }
	box.UI.Names = &m.names
	m.u.Names = &m.names
	translate.Install(e, words, m.u, box.UI)
	translate.Buttons(e, words, m.touch)
	e.World.Snapshot(&m.start)
	m.scenes.Push(m.titleScene(), fade)
	return m, errors.Join(err, e.Err())
}

func (m *menus) loadPictures() {
	m.backdrop = engine.Load[assets.Sprite](m.Engine, "ui/title.png")
	m.logo = engine.Load[assets.Sprite](m.Engine, "ui/logo.png")
	for i, name := range []string{"empty", "half", "full"} {
		m.hearts[i] = engine.Load[assets.Sprite](m.Engine, "ui/ui.json#heart_"+name)
	}
	m.names.Colors = map[string]runtime.Color{"gold": gold}
	m.names.Icons = map[string]runtime.SpriteID{}
	for _, item := range items {
		m.names.Icons[item] = engine.Load[assets.Sprite](m.Engine, "ui/ui.json#icon_"+item)
	}
	for _, mood := range []string{"elder", "elder_glad", "child", "hero", "moth"} {
		m.names.Icons[mood] = engine.Load[assets.Sprite](m.Engine, "sprites/portraits.json#"+mood+"0")
	}
}

// describe names the room that a saved game is in.
func (m *menus) describe(saved *ecs.World) string {
	if _, room := ecs.NewQuery1[Room](saved).First(); room != nil {
		return m.words.Text(room.Name)
	}
	return ""
}
