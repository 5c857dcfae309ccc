package main

import (
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// bossHealth is the Points in the moth's prefab.
const bossHealth = 300

var gold, shade = runtime.RGB(0xffd36e), runtime.RGB(0x0b0a14)

func (m *menus) drawHUD() {
	rt := m.Runtime
	rt.ResetCamera()
	for _, row := range m.heroes.All() {
		_, hero, health, _ := row.Get()
		at := geom.V(6, float32(6+11*hero.Player))
		rt.FillRectangle(geom.R(at.X-4, at.Y, 2, 8), hero.Cloak)
		for heart := range m.fullHealth() / 2 {
			halves := min(max(health.Points-2*heart, 0), 2)
			rt.DrawSprite(m.hearts[halves], at.Add(geom.V(float32(10*heart), 0)))
		}
	}
	coins, potions := locale.Int("Coins", int(m.flags.Get("coin"))), locale.Int("Potions", int(m.flags.Get("potion")))
	m.write(m.words.Markup("hud.bag", coins, potions), 3, 12, 0)
	if m.flags.Has("wave") && m.flags.Has("monsters") {
		m.write(m.words.Markup("hud.monsters", locale.Count(int(m.flags.Get("monsters")))), 250, 12, 0)
	}
	if m.flags.Has("duel") && m.flags.Has("boss") {
		m.write(m.words.Markup("name.moth"), 240, 12, 0)
		rt.FillRectangle(geom.R(139, 257, 202, 7), shade)
		rt.FillRectangle(geom.R(140, 258, float32(200*m.flags.Get("boss")/bossHealth), 5), runtime.RGB(0xd04ce0))
	}
	// A room fades in, under its title.
	_, _, room := m.rooms.First()
	if age := float32(m.Ticks() - room.Entered); age < 180 {
		rt.FillRectangle(rt.VisibleArea(), shade.Fade(max(1-age/30, 0)))
		m.write(m.words.Markup(room.Name), 200, 24, gold.Fade(min(6-age/30, 1)).Tint())
	}
}

// write centres a line of markup on the screen.
func (m *menus) write(markup string, y, size float32, tint runtime.Tint) {
	style := runtime.TextStyle{Size: size, Tint: tint, Align: runtime.AlignCenter, Outline: size / 12, Markup: true, Names: &m.names}
	m.Runtime.DrawText(markup, geom.V(240, y), m.words.Style(style))
}
