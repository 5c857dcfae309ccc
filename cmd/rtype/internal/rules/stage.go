package rules

import (
	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/engine/tilemap"
)

// TerrainLayer names the tile layer that is solid.
const TerrainLayer = "terrain"

// Stage is one of the maps in the folder stages. It is read afresh whenever it is needed, so a reload applies at once.
type Stage struct {
	ID      assets.ID[assets.TileMap]
	Terrain *tilemap.Terrain
	manager *assets.Manager
}

// Stage returns the stage that is being played, or the first at the title. One that fails to load stops the engine.
func (g *Game) Stage() *Stage {
	stage, err := g.Stages.Get(min(max(g.Session.Stage, 1), g.Stages.Count()))
	if err != nil {
		g.engine.Stop(err)
		return g.Stages.list[0]
	}
	return stage
}

func (s *Stage) file() string { return assets.NameOf(s.manager, s.ID) }

// Map returns the stage's map.
func (s *Stage) Map() *assets.TileMap {
	m, _ := assets.Get(s.manager, s.ID)
	return m
}

// Title returns the stage's name.
func (s *Stage) Title() string { return s.Map().Properties.String("title", "") }

// End returns where the screen's left edge is when the stage has scrolled to its end.
func (s *Stage) End() float32 { return max(s.Map().Area().Max.X-ScreenWidth, 0) }

func (s *Stage) objects(layer string) []tiled.Object {
	if found := s.Map().Layer(layer); found != nil {
		return found.Objects
	}
	return nil
}
