package inspect

import (
	"cmp"
	"math"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/history"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// Options describes the game to the inspector. Every field can be left out.
type Options struct {
	// Registry is by default the one that the game has made. If there is none, the
	// game's own components can be edited, but not added or saved.
	Registry *scene.Registry
	// Terrain, if set, returns the terrain to show among the collision shapes, or nil.
	// The default is that of package physics, if that is installed.
	Terrain func() collide.Terrain
	// Key opens and closes the inspector. The default is F1.
	Key input.Key
	// Scale is the size of its text and panels. The default follows the display and the window.
	Scale float32
	// ScenePath is the file that Save first offers. The default is "inspector.scene.json".
	ScenePath string
}

// Inspector is the tool, installed in an engine.
type Inspector struct {
	// History records the ticks that the timeline rewinds, also while the inspector is closed.
	History *history.History

	options Options
	engine  *engine.Engine
	rt      runtime.IRuntime
	world   *ecs.World
	ui      *ui.UI
	spawner *scene.Spawner
	open    bool
	// bare hides the side panels.
	bare bool

	tab       tab
	selection selection
	claim     claim
	clock     clock
	stage     stage
	list      entityList
	titles    titles
	editor    editor
	form      form
	dialog    dialog
	prefabs   prefabList
	resources resourceList
	stats     stats
	notice    notice
	savedTo   string
	// later holds the changes that wait until the panels have stopped reading the world.
	later []func()
}

// systemName is the name of each of the inspector's systems.
const systemName = "inspect"

// Install adds the inspector to e, closed.
func Install(e *engine.Engine, options Options) *Inspector {
	options.Key = cmp.Or(options.Key, input.KeyF1)
	options.ScenePath = cmp.Or(options.ScenePath, "inspector.scene.json")
	in := &Inspector{
		History: history.Install(e), options: options, engine: e, rt: e.Runtime, world: e.World,
		ui: ui.New(e.Runtime, ui.Theme{}), tab: entitiesTab, spawner: scene.NewSpawner(e.World, e.Runtime.Assets()),
	}
	in.ui.Tool = true
	in.clock.speed = normalSpeed
	in.stage.init(e.World)
	e.Add(engine.Tools, systemName, in.takeInput)
	return in
}

// prepare runs on opening, as a game may make its registry after Install.
func (in *Inspector) prepare() {
	manager := in.rt.Assets()
	registry := cmp.Or(in.options.Registry, scene.RegistryOf(manager))
	if registry == nil {
		registry = components.NewRegistry(manager)
	}
	if registry != in.editor.registry {
		in.editor.init(in.world, registry, manager)
		in.titles.init(in.world, manager, registry.Types())
	}
}

// IsOpen reports whether the inspector is showing.
func (in *Inspector) IsOpen() bool { return in.open }

// SetOpen opens or closes the inspector. Closing it lets the game run on at its own speed.
func (in *Inspector) SetOpen(open bool) {
	if open == in.open {
		return
	}
	in.open = open
	in.rt.ForceCursor(open)
	e := in.engine
	if !open {
		in.releaseClock()
		for _, phase := range []engine.Phase{engine.Frame, engine.Draw, engine.Overlay} {
			e.Remove(phase, systemName)
		}
		e.Remove(engine.Draw, viewSystemName)
		e.Profile = in.stats.gameProfiles
		in.clock.runNormally()
		in.dialog = dialog{}
		in.ui.Reset()
		return
	}
	in.prepare()
	in.stage.views = in.stage.views[:0]
	// Added only now, the systems cost nothing before, and come after all of the game's.
	e.Add(engine.Frame, systemName, in.holdClock)
	e.Prepend(engine.Draw, systemName, in.releaseClock)
	e.Add(engine.Draw, viewSystemName, in.noteLastView)
	e.Add(engine.Overlay, systemName, in.draw)
	if sprites := sprite.SystemOf(in.world); sprites != nil && sprites != in.stage.sprites {
		in.stage.sprites = sprites
		sprites.Below(math.MinInt16, in.noteSpriteView)
	}
	in.stats.start(in.rt.DrawStats(), e.Profile)
	e.Profile = true
	in.list.wait = 0
	in.prefabs.fresh = false
}

// selection is what the right-hand panel shows. At most one field is set.
type selection struct {
	entity   ecs.Entity
	world    bool
	resource assets.Ref
}

// Select shows an entity, or nothing for the zero one.
func (in *Inspector) Select(e ecs.Entity) {
	in.selection = selection{entity: e}
	in.list.reveal = true
}

// Selected returns the entity that is shown, or zero.
func (in *Inspector) Selected() ecs.Entity { return in.selection.entity }

func (in *Inspector) draw() {
	if !in.open {
		return
	}
	in.yieldToSession()
	u := in.ui
	in.stats.sample(in.engine, in.rt.FrameTime())
	in.sampleTraffic()
	in.rt.BlockInput(in.claim.notOurs())
	u.Theme = ui.DefaultTheme(in.scale())
	screen := in.screen()
	u.Begin(screen)
	in.rt.SetFilter(runtime.FilterNearest)
	in.drawStage()
	in.panels(screen)
	in.pointAtStage()
	u.End()
	in.shortcuts()
	for _, change := range in.later {
		change()
	}
	clear(in.later)
	in.later = in.later[:0]
	if !u.Dragging() && !in.stage.dragging {
		in.editor.endGesture()
	}
	in.rt.BlockInput(in.claim.ours)
}

// do makes a change to the world at the end of the frame, and shows its error, if any.
func (in *Inspector) do(change func() error) {
	in.whenPrivate(func() {
		if err := change(); err != nil {
			in.notice.show(err.Error(), true)
			return
		}
		in.clock.edited = true
		in.list.wait = 0
		in.form.keys = nil
		in.selection.entity = in.editor.follow(in.selection.entity)
	})
}
