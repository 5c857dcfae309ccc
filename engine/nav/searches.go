package nav

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
)

// Searches is the world resource that says how far the unfinished searches have got. It holds
// their questions and the work done, from which the system can always make the rest again.
type Searches struct {
	Path   PathSearch
	Fields []FieldSearch
}

// PathSearch is the search for one agent's route.
type PathSearch struct {
	// Agent is zero while there is no search.
	Agent    ecs.Entity
	From, To geom.Vec
	Radius   float32
	Work     int32
}

// FieldSearch is the flow field for the agents of one size that seek one name.
type FieldSearch struct {
	Beacon string
	Size   int32
	// Extent stands for the bounds of the grid, within which cells are numbered.
	Extent uint64
	// Goals are the cells to which the field leads, if it is Ready.
	Goals []int32
	Ready bool
	// NextGoals are those of the field that will replace it, if one is Pending, and Work is what has been done on that.
	NextGoals []int32
	Pending   bool
	Work      int32
}
