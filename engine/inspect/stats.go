package inspect

import (
	"slices"
	"time"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	graphFrames = 100
	// Figures are means over this many frames, so that they hold still long enough to read.
	meanFrames   = 20
	budgetMillis = 1000.0 / engine.TickRate
)

type stats struct {
	frames    int
	graph     [graphFrames]float32 // milliseconds, by frame number
	mean, sum float64
	systems   []systemTime
	// unseen describes the last frame before the inspector opened and added its own drawing.
	unseen       runtime.DrawStats
	gameProfiles bool
	traffic      traffic
}

type systemTime struct {
	phase     engine.Phase
	name      string
	mean, sum float64
}

func millis(d time.Duration) float64 { return d.Seconds() * 1000 }

func (s *stats) start(unseen runtime.DrawStats, gameProfiles bool) {
	*s = stats{unseen: unseen, gameProfiles: gameProfiles}
}

func (s *stats) sample(e *engine.Engine, frameTime time.Duration) {
	s.graph[s.frames%graphFrames] = float32(millis(frameTime))
	count := s.frames%meanFrames + 1
	s.frames++
	average := func(mean, sum *float64, d time.Duration) {
		if count == 1 {
			*sum = 0
		}
		*sum += millis(d)
		if count == meanFrames || s.frames < meanFrames {
			*mean = *sum / float64(count)
		}
	}
	average(&s.mean, &s.sum, frameTime)
	n := 0
	for system := range e.Systems() {
		if system.Name == viewSystemName || system.Name == systemName && system.Phase != engine.Overlay {
			continue
		}
		if n == len(s.systems) || s.systems[n].name != system.Name || s.systems[n].phase != system.Phase {
			s.systems = append(s.systems[:n], systemTime{phase: system.Phase, name: system.Name})
		}
		average(&s.systems[n].mean, &s.systems[n].sum, system.Time)
		n++
	}
	s.systems = s.systems[:n]
}

func (in *Inspector) statsPanel(area geom.Rect) {
	u, s, drawn := in.ui, &in.stats, in.rt.DrawStats()
	rows := 16 + len(s.systems)
	if in.engine.Shared() {
		rows += networkRows
	}
	u.BeginPanel(in.fit(area, rows))
	u.BeginScroll("stats", u.Rest())
	in.frameGraph()
	// Rows of figures can lie closer than rows that are clicked.
	rowHeight := u.Theme.RowHeight
	u.Theme.RowHeight = geom.Round(rowHeight * 0.75)
	in.fact("Frame", u.Join(u.Float(s.mean, 1), " ms, worst ", u.Float(float64(slices.Max(s.graph[:])), 1)))
	in.fact("Draw calls", u.Join(u.Int(drawn.DrawCalls), " (", u.Int(s.unseen.DrawCalls), " when closed)"))
	in.fact("Quads", u.Join(u.Int(drawn.Quads), " (", u.Int(s.unseen.Quads), " when closed)"))
	in.fact("Textures", u.Join(u.Int(drawn.Textures), ", ", in.bytes(drawn.TextureBytes)))
	in.fact("History", u.Join(u.Int(in.History.Len()), " moments, ", in.bytes(in.History.Bytes())))
	if in.engine.Shared() {
		u.Space(0)
		u.Heading("Online")
		in.networkFacts()
	}
	longest := 0.01
	for _, system := range s.systems {
		longest = max(longest, system.mean)
	}
	for i, system := range s.systems {
		if i == 0 || system.phase != s.systems[i-1].phase {
			u.Space(0)
			u.Heading(system.phase.String())
		}
		row := u.Next()
		u.Fill(geom.R(row.Min.X, row.Min.Y, row.Size().X*float32(system.mean/longest), row.Size().Y), u.Theme.Accent.Fade(0.22))
		u.Place(row)
		in.fact(system.name, u.Join(u.Float(system.mean*1000, 1), " µs"))
	}
	u.Theme.RowHeight = rowHeight
	u.EndScroll()
	u.EndPanel()
}

// frameGraph draws a bar for each frame, up to twice the budget, with a line at the budget.
func (in *Inspector) frameGraph() {
	u, s := in.ui, &in.stats
	area := u.Space(2.5 * u.Theme.RowHeight)
	u.Box(ui.PartField, area, ui.State{})
	area = area.Grow(-u.Theme.Border)
	width := area.Size().X / graphFrames
	for i := range graphFrames {
		share, color := s.graph[(s.frames+i)%graphFrames]/budgetMillis, healthy
		if share > 1.9 {
			color = warning
		} else if share > 1.15 {
			color = highlight
		}
		height := area.Size().Y * min(share/2, 1)
		u.Fill(geom.R(area.Min.X+float32(i)*width, area.Max.Y-height, width, height), color.Fade(0.75))
	}
	u.Fill(geom.R(area.Min.X, geom.Round(area.Center().Y), area.Size().X, u.Theme.Border), u.Theme.Text.Fade(0.5))
	area.Max.Y = area.Center().Y
	u.Text("16.7 ms", area, runtime.AlignLeft, u.Theme.Dim)
}
