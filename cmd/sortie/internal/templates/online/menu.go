package main

import (
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room"
	"github.com/sortie/sortie/engine/netplay/room/lobby"
	"github.com/sortie/sortie/engine/touch"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

var sessionOptions = netplay.Options{MaxPlayers: 2}

// installMenu adds the menu in which players host and join, which is open at first.
// Online, a pause only idles this machine's player.
func installMenu(e *engine.Engine) *lobby.Lobby {
	// To meet through a server of your own ("sortie serve"), give its address in these options.
	online := lobby.Install(e, sessionOptions, room.Options{})
	online.OnEnter = func() { e.Paused = false }
	toggle := e.Actions.Define("menu", engine.Key(input.KeyEscape), engine.Button(input.PadStart), engine.TouchButton(input.PadStart))
	menu := ui.New(e.Runtime, ui.DefaultTheme(1))
	menu.Crisp = true
	touch.Install(e)

	e.Paused = true
	e.AddAt(engine.Draw, engine.MenuOrder, "menu", func() {
		if e.FrameInput().Pressed(toggle) {
			e.Paused = !e.Paused
		}
		if !e.Paused {
			return
		}
		menu.Begin(geom.Rect{})
		menu.BeginPanel(geom.R(140, 90, 360, 180))
		if menu.Button("Play") {
			e.Paused = false
		}
		online.Show(menu)
		menu.EndPanel()
		menu.End()
	})
	return online
}
