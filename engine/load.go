package engine

import "github.com/sortie/sortie/assets"

// Load is [assets.Load] for a place that cannot return an error, such as a system: a failure
// stops the engine with its cause, and gives the zero ID. A file that is loaded already is only looked up.
func Load[T any](e *Engine, name string) assets.ID[T] {
	id, err := assets.Load[T](e.Runtime.Assets(), name)
	if err != nil {
		e.Stop(err)
	}
	return id
}
