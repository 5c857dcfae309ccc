package menu

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/engine/ui/controls"
	"github.com/sortie/sortie/geom"
)

// samples are the game's own sprites, as the menus show them.
type samples struct {
	ship, second, foe, pod, bolt, charge, charged, beam, shot, enemy clip
	gifts                                                            [len(gifts)]clip
}

var gifts = [...]struct{ tag, name string }{
	{"wave", "gift.wave"}, {"prism", "gift.prism"}, {"crawler", "gift.crawler"}, {"speed", "gift.speed"}, {"missiles", "gift.missiles"}, {"guard", "gift.guard"},
}

func (x *samples) load(l *rules.Loader) {
	weapon := func(tag string) clip { return loadClip(l, "weapons", tag) }
	x.ship = loadClip(l, "ship", "level")
	x.pod = loadClip(l, "pod", "wave2")
	x.enemy = loadClip(l, "pickups", "idle")
	x.second = loadClip(l, "ship-2", "level")
	x.foe = loadClip(l, "skimmer", "idle")
	x.bolt = weapon("bolt")
	x.charge = weapon("charge")
	x.charged = weapon("charged")
	x.beam = weapon("spear")
	x.shot = weapon("burr")
	for i, gift := range gifts {
		x.gifts[i] = loadClip(l, "pickups", gift.tag)
	}
}

// briefingPage shows how to play, before a player's first game.
func (m *Menus) briefingPage() *page {
	return m.newPage(stack.Scene{Name: "briefing", Draw: func() {
		m.drawBriefing(m.setup.Players)
		m.footer("difficulty.launch", "common.back")
		m.popOnBack(blinds)
		if m.hotspot(screen, "").Clicked {
			m.profile.Settings.Briefed = true
			m.launch()
		}
	}})
}

func (m *Menus) howToPlayPage() *page {
	return m.newPage(stack.Scene{Name: "how to play", Draw: func() {
		players := rules.MaxPlayers
		if m.inMatch() {
			players = 1
		} else if m.session.Phase != rules.Title {
			players = m.session.Players
		}
		m.drawBriefing(players)
		m.footer("", "common.back")
		m.popOnBack(blinds)
		if m.hotspot(screen, "").Clicked {
			m.pop(blinds)
		}
	}})
}

// The lessons of the briefing, from left to right.
const (
	lessonFly = iota
	lessonShoot
	lessonBeam
	lessonPod
)

// lessonWidth is the width of the picture and the text of one lesson.
const lessonWidth = 107

var lessons = [...]struct {
	heading string
	action  int
}{{"briefing.fly", actionUp}, {"briefing.shoot", actionFire}, {"hud.beam", actionFire}, {"action.pod", actionPod}}

// instructions returns the keys of the two lines of a lesson. Autofire swaps holding and letting go, for each player apart.
func instructions(lesson int, autofire [rules.MaxPlayers]bool) [2]string {
	var byAutofire map[[rules.MaxPlayers]bool][2]string
	switch lesson {
	case lessonFly:
		return [...]string{"briefing.walls1", "briefing.walls2"}
	case lessonShoot:
		byAutofire = shootInstructions
	case lessonBeam:
		byAutofire = beamInstructions
	default:
		return [...]string{"briefing.pod1", "briefing.pod2"}
	}
	return byAutofire[autofire]
}

var (
	shootInstructions = map[[rules.MaxPlayers]bool][2]string{
		{false, false}: {"briefing.tapFor", "briefing.quickShots"},
		{true, true}:   {"briefing.holdFor", "briefing.quickShots"},
		{true, false}:  {"briefing.firstHolds", "briefing.secondTaps"},
		{false, true}:  {"briefing.firstTaps", "briefing.secondHolds"},
	}
	beamInstructions = map[[rules.MaxPlayers]bool][2]string{
		{false, false}: {"briefing.holdToCharge", "briefing.letGo"},
		{true, true}:   {"briefing.waitToCharge", "briefing.thenPress"},
		{true, false}:  {"briefing.firstWaits", "briefing.secondLetsGo"},
		{false, true}:  {"briefing.firstLetsGo", "briefing.secondWaits"},
	}
)

// drawBriefing shows how to play, for the number of players at this machine.
func (m *Menus) drawBriefing(players int) {
	const left, top, pitch = 20, 35, 111
	autofire := m.profile.Settings.Assist.Autofire
	if players < rules.MaxPlayers {
		autofire[1] = autofire[0]
	}
	m.shade(0.4)
	m.panel(geom.R(8, 14, 464, 234), "briefing.heading")
	for i, lesson := range lessons {
		well := geom.R(float32(left+pitch*i), top, lessonWidth, 64)
		x := well.Center().X
		m.well(well)
		m.rt.PushState()
		m.rt.SetClip(well.Grow(-1))
		m.drawLesson(i, well.Grow(-1))
		m.rt.PopState()
		m.pen.Left(m.say(lesson.heading), well.Min.X+5, top+5, gold)
		for row, line := range instructions(i, autofire) {
			m.pen.Center(m.say(line), x, float32(top+69+10*row), pale)
			m.drawKeys(players, row, lesson.action, x, float32(top+96+17*row))
		}
	}
	m.rule(left, 2*middle-left, 166)
	m.drawGifts(172)
	m.hint = m.say(m.byHand("briefing.pauses", "touch.pauses"))
	if players < rules.MaxPlayers && !m.onTouch() {
		const room = 290 // beside the keys of the footer
		keys := &m.controls.labels[1]
		longer := m.u.Join(keys[actionUp][0], " ", keys[actionLeft][0], " ", keys[actionDown][0], " ", keys[actionRight][0], " ", m.say("briefing.flyToo"), " ", m.hint)
		if m.pen.Width(longer, 1) <= room {
			m.hint = longer
		}
	}
}

// drawKeys centres the keys of an action on x. The two rows are the two players' or,
// for one, the keyboard and the gamepad. For a player who uses the screen, its controls take the keyboard's place.
func (m *Menus) drawKeys(players, row, action int, x, y float32) {
	const nameWidth = 18
	player, pad, room := 0, row == 1, float32(lessonWidth)
	if players == rules.MaxPlayers {
		player, pad = row, m.onPad()
		room -= nameWidth
	}
	labels, column := &m.controls.labels[player], 0
	if pad {
		column = controls.PadColumn
	}
	caps := []string{labels[action][column], labels[action][column+1], "", ""}
	switch {
	case row == 0 && m.onTouch():
		caps, pad = []string{m.touchLabel(action)}, true
	case action == actionUp && pad:
		for i := range caps {
			caps[i] = strings.TrimSuffix(caps[i], " ↑")
		}
	case action == actionUp:
		caps = []string{labels[actionUp][0], labels[actionLeft][0], labels[actionDown][0], labels[actionRight][0]}
	}
	caps = m.fitCaps(caps, room)
	x = geom.Round(x - m.capsWidth(caps)/2)
	if players == rules.MaxPlayers {
		m.pen.Left(playerNames[player], x-nameWidth/2, y, cyan)
		x += nameWidth / 2
	}
	for _, label := range caps {
		width := m.u.KeyCapWidth(label)
		m.u.KeyCap(label, pad, geom.R(x, y-capDrop, width, capHeight))
		x += width + 1
	}
}

// fitCaps returns the labels that are not empty if their key caps fit in a width. Otherwise it returns one at a time, in turn.
func (s *skin) fitCaps(labels []string, width float32) []string {
	const turnTicks = 75
	labels = slices.DeleteFunc(labels, func(label string) bool { return label == "" })
	if s.capsWidth(labels) <= width {
		return labels
	}
	turn := int(s.clock) / turnTicks % len(labels)
	return labels[turn : turn+1]
}

func (s *skin) capsWidth(labels []string) (width float32) {
	for _, label := range labels {
		width += s.u.KeyCapWidth(label) + 1
	}
	return width
}

// drawLesson animates one of the four lessons.
func (m *Menus) drawLesson(lesson int, area geom.Rect) {
	const period = 150
	x, now := &m.samples, float32(int(m.clock)%period)
	ship := geom.V(area.Min.X+24, area.Center().Y+6)
	nose := ship.Add(geom.V(22, 1))
	ahead := func(distance float32) geom.Vec { return nose.Add(geom.V(distance, 0)) }
	m.stars(area, int(m.clock))
	switch lesson {
	case lessonFly:
		wall := geom.V(area.Max.X+28-geom.Round(now*1.1), area.Max.Y-10)
		m.rt.DrawSprite(m.art.ledge, wall)
		ship = ship.Add(geom.V(30, 12-geom.Clamp((78-geom.Abs(wall.X-area.Center().X))*0.7, 0, 24)))
	case lessonShoot:
		for i := range 2 {
			m.animate(x.bolt, ahead(float32((int(now)*2+20*i)%40)))
		}
		m.animate(x.foe, ahead(46).Add(geom.V(0, m.swing(3, period/2))))
	case lessonBeam:
		meter := geom.R(area.Min.X+44, area.Min.Y+4, 55, 6)
		m.cells(m.art.empty, meter)
		if now < 70 {
			meter.Max.X = meter.Min.X + 55*min(now/40, 1)
			m.cells(m.art.filled, meter)
		}
		switch {
		case now < 40:
			m.animate(x.charge, ahead(2))
		case now < 70:
			m.animate(x.charged, ahead(2))
		default:
			m.rt.SetClip(geom.Rect{Min: geom.V(nose.X-4, area.Min.Y), Max: area.Max})
			m.animate(x.beam, ahead(1.3*(now-70)-24))
			m.rt.SetClip(area)
		}
	default:
		m.animate(x.pod, ahead(5+geom.Clamp(min(now-70, 140-now)*2, 0, 40)))
		if now < 56 {
			m.animate(x.shot, ahead(70-now))
		}
	}
	m.animate(x.ship, ship)
}

func (m *Menus) drawGifts(top float32) {
	m.animate(m.samples.enemy, geom.V(66, top+20+m.swing(2, 120)))
	m.pen.Center(m.say("briefing.carriers1"), 70, top+42, gold)
	m.pen.Center(m.say("briefing.carriers2"), 70, top+53, gold)
	m.pen.Center("→", 112, top+16, cyan)
	for i, gift := range gifts {
		x := float32(156 + 55*i)
		m.animate(m.samples.gifts[i], geom.V(x, top+20))
		m.pen.Center(m.say(gift.name), x, top+42, pale)
	}
	m.pen.Center(m.say("briefing.podGifts"), 211, top+53, cyan)
	m.pen.Center(m.say("briefing.shipGifts"), 376, top+53, cyan)
}
