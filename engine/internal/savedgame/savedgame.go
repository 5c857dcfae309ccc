// Package savedgame lets package engine put a saved game into a replay, and load it
// from there, without linking package scene into every program.
package savedgame

import (
	"errors"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
)

// Codec writes and loads saved games as JSON.
type Codec struct {
	Write func(w *ecs.World) ([]byte, error)
	Load  func(w *ecs.World, name string, data []byte) error
}

// Offer makes c the codec of the games that use m.
func Offer(m *assets.Manager, c Codec) {
	assets.Register(m.Loaders(), func(*assets.Context) (*Codec, error) { return &c, nil })
}

// CodecOf returns the codec that was last offered for m.
func CodecOf(m *assets.Manager) (*Codec, error) {
	find, err := assets.LoaderFor[Codec](m.Loaders())
	if err != nil {
		return nil, errors.New("the game has no scene registry; make one for the runtime's assets first")
	}
	return find(nil)
}
