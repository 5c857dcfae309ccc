package rules

import (
	"fmt"
	"io/fs"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/tilemap"
)

// maxStages is the most stages that a game can have.
const maxStages = 99

// Stages are the files stages/1.tmj, stages/2.tmj and so on. Each loads at its first use.
type Stages struct {
	manager *assets.Manager
	list    []*Stage // nil until it is loaded
	waves   map[string]Prefab
}

// openStages counts the stages, and loads the first, which the title shows.
func openStages(manager *assets.Manager) (*Stages, error) {
	s := &Stages{manager: manager, waves: map[string]Prefab{}}
	count, err := s.countFiles()
	if err != nil {
		return nil, err
	}
	s.list = make([]*Stage, count)
	_, err = s.Get(1)
	return s, err
}

func stageFile(n int) string { return fmt.Sprintf("stages/%d.tmj", n) }

func (s *Stages) countFiles() (int, error) {
	names, err := fs.Glob(s.manager.Files(), "stages/[0-9]*.tmj")
	if err != nil {
		return 0, err
	}
	if len(names) > maxStages {
		return 0, fmt.Errorf("stages: there are %d, and the limit is %d", len(names), maxStages)
	}
	count := max(len(names), 1)
	for n := 1; n <= count; n++ {
		if !s.manager.Files().Contains(stageFile(n)) {
			return 0, fmt.Errorf("%s is missing: stages are numbered from 1 with no gap, and there are %v", stageFile(n), names)
		}
	}
	return count, nil
}

// Count returns the number of the last stage.
func (s *Stages) Count() int { return len(s.list) }

// Get returns a stage, from 1 to Count.
func (s *Stages) Get(n int) (stage *Stage, err error) {
	if s.list[n-1] == nil {
		s.list[n-1], err = s.load(n)
	}
	return s.list[n-1], err
}

func (s *Stages) load(n int) (*Stage, error) {
	id, err := assets.Load[assets.TileMap](s.manager, stageFile(n))
	if err != nil {
		return nil, err
	}
	terrain, err := tilemap.NewTerrain(s.manager, id, TerrainLayer, nil)
	if err != nil {
		return nil, err
	}
	return &Stage{ID: id, Terrain: terrain, manager: s.manager}, nil
}

// loadNew loads the stages whose files have appeared since they were counted.
func (s *Stages) loadNew() error {
	count, err := s.countFiles()
	if err != nil {
		return err
	}
	for n := len(s.list) + 1; n <= count; n++ {
		stage, err := s.load(n)
		if err != nil {
			return err
		}
		s.list = append(s.list, stage)
	}
	return nil
}

// wavePrefab returns the prefab that an object is named after.
func (s *Stages) wavePrefab(stage *Stage, object *tiled.Object) (Prefab, error) {
	if id, ok := s.waves[object.Name]; ok {
		return id, nil
	}
	id, err := assets.Load[scene.Prefab](s.manager, "prefabs/"+object.Name+".json")
	if err != nil {
		return 0, fmt.Errorf("%s: wave %d: %w", stage.file(), object.ID, err)
	}
	s.waves[object.Name] = id
	return id, nil
}
