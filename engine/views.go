package engine

import "slices"

// Views shows the world several times in one picture, as a split screen does. Package camera has one.
type Views interface {
	// Plan lays out the views of the frame that is about to be drawn, and returns
	// their number. With 0 the Draw phase runs once, as if there were no Views.
	Plan() int
	// Enter sets the runtime to draw one of the views, and Leave undoes that.
	Enter(view int)
	Leave()
}

// SetViews has the Draw phase run once for each view. The systems from [MenuOrder]
// up to [ToolOrder] still run only once, over the whole picture.
func (e *Engine) SetViews(views Views) { e.views = views }

func (e *Engine) drawViews() {
	count := 0
	if e.views != nil {
		count = e.views.Plan()
	}
	if count == 0 {
		e.run(Draw)
		return
	}
	systems := e.systems[Draw]
	menus, tools := firstAt(systems, MenuOrder), firstAt(systems, ToolOrder)
	e.runInViews(count, systems[:menus])
	e.runSystems(systems[menus:tools])
	e.runInViews(count, systems[tools:])
}

// firstAt returns the index of the first system of an order or a higher one.
func firstAt(systems []System, order Order) int {
	if i := slices.IndexFunc(systems, func(s System) bool { return s.Order >= order }); i >= 0 {
		return i
	}
	return len(systems)
}

func (e *Engine) runInViews(count int, systems []System) {
	if len(systems) == 0 {
		return
	}
	views := e.views
	for view := range count {
		views.Enter(view)
		for i := range systems {
			earlier := systems[i].Time
			e.runSystems(systems[i : i+1])
			if e.Profile && view > 0 {
				systems[i].Time += earlier
			}
		}
		views.Leave()
	}
}
