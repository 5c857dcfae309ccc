package rules

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/engine/tilemap"
)

const (
	// MaxStages is the most stages that a game can have.
	MaxStages = 99
	// TerrainLayer names the tile layer that is solid.
	TerrainLayer = "terrain"
)

// Stage is one of the maps in the folder stages. It is read afresh whenever it is needed, so a reload applies at once.
type Stage struct {
	ID      assets.ID[assets.TileMap]
	Terrain *tilemap.Terrain
	manager *assets.Manager
}

// Stage returns the stage that is being played, or the first at the title.
func (g *Game) Stage() *Stage {
	return &g.Content.Stages[min(max(g.Session.Stage, 1), len(g.Content.Stages))-1]
}

// Map returns the stage's map.
func (s *Stage) Map() *assets.TileMap {
	m, _ := assets.Get(s.manager, s.ID)
	return m
}

// Title returns the stage's name.
func (s *Stage) Title() string { return s.Map().Properties.String("title", "") }

// End returns where the screen's left edge is when the stage has scrolled to its end.
func (s *Stage) End() float32 {
	m := s.Map()
	return max(float32(m.Width*int(m.CellSize().X)-ScreenWidth), 0)
}

func (s *Stage) objects(layer string) []tiled.Object {
	if found := s.Map().Layer(layer); found != nil {
		return found.Objects
	}
	return nil
}

// loadStages loads stages/1.tmj, stages/2.tmj and so on, and the prefabs of their waves.
func (c *Content) loadStages() error {
	names, err := fs.Glob(c.manager.Files(), "stages/[0-9]*.tmj")
	if err != nil {
		return err
	}
	if len(names) > MaxStages {
		return fmt.Errorf("stages: there are %d, and the limit is %d", len(names), MaxStages)
	}
	for n := 1; n == 1 || n <= len(names); n++ {
		name := fmt.Sprintf("stages/%d.tmj", n)
		if n > 1 && !c.manager.Files().Contains(name) {
			return fmt.Errorf("%s is missing: stages are numbered from 1 with no gap, and there are %v", name, names)
		}
		stage := Stage{manager: c.manager}
		if stage.ID, err = assets.Load[assets.TileMap](c.manager, name); err != nil {
			return err
		}
		if stage.Terrain, err = tilemap.NewTerrain(c.manager, stage.ID, TerrainLayer, nil); err != nil {
			return err
		}
		err = stage.checkMarks()
		for _, wave := range stage.objects("waves") {
			_, failure := c.wavePrefab(&stage, &wave)
			if err = errors.Join(err, failure); len(wave.Points) > MaxPathPoints+1 {
				err = errors.Join(err, fmt.Errorf("%s: wave %d has %d points, and the limit is %d", name, wave.ID, len(wave.Points), MaxPathPoints+1))
			}
		}
		if err != nil {
			return err
		}
		c.Stages = append(c.Stages, stage)
	}
	return nil
}
