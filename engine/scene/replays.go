package scene

import (
	"bytes"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/internal/savedgame"
	"github.com/sortie/sortie/engine/objectio"
)

// offerSavedGames lets a replay hold a world, as that of a player who joined an online game late does.
func (r *Registry) offerSavedGames() {
	savedgame.Offer(r.manager, savedgame.Codec{
		Write: func(w *ecs.World) ([]byte, error) {
			var saved bytes.Buffer
			err := r.WriteGame(w, &saved, objectio.JSON)
			return saved.Bytes(), err
		},
		Load: func(w *ecs.World, name string, data []byte) error {
			_, err := r.ParseGame(w, name, data)
			return err
		},
	})
}
