package sequence_test

import (
	"bytes"
	"io/fs"
	"log/slog"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/examples/platformer/data"
	"github.com/sortie/sortie/runtime"
)

const scriptName = "test.sequence.json"

// stage is an engine with one runner of one script.
type stage struct {
	*enginetest.Game
	t         testing.TB
	files     fstest.MapFS
	e         *engine.Engine
	sequences *sequence.System
	registry  *scene.Registry
	script    assets.ID[sequence.Script]
	entity    ecs.Entity
}

func filesWith(t testing.TB, script string) fstest.MapFS {
	files := fstest.MapFS{scriptName: {Data: []byte(script)}}
	for _, name := range []string{"actors.json", "actors.png", "coin.wav", "goal.wav"} {
		contents, err := fs.ReadFile(data.Files, name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: contents}
	}
	return files
}

// steps returns a script with these steps, and the flags a, b and c.
func steps(list string) string { return `{"flags": ["a", "b", "c"], "steps": [` + list + `]}` }

func fixture(t testing.TB) string {
	text, err := os.ReadFile("testdata/v1/all.sequence.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// newStage keeps warnings out of the log, for the test to look at.
func newStage(t testing.TB, script string) *stage {
	s := &stage{t: t, files: filesWith(t, script)}
	s.Game = enginetest.New(t, runtime.Config{Width: 8, Height: 8, Files: s.files, Log: slog.New(slog.DiscardHandler)})
	s.e = engine.New(s.Runtime, 1)
	s.sequences = sequence.Install(s.e)
	tween.Install(s.e)
	anim.Install(s.e)
	sprite.Install(s.e)
	s.registry = components.NewRegistry(s.Runtime.Assets())
	var err error
	s.script, err = assets.Load[sequence.Script](s.Runtime.Assets(), scriptName)
	if err != nil {
		t.Fatal(err)
	}
	s.entity = s.e.World.Spawn(sequence.Runner{Script: s.script})
	return s
}

func (s *stage) runner() *sequence.Runner { return ecs.Get[sequence.Runner](s.e.World, s.entity) }

func (s *stage) tick(count int) {
	for range count {
		s.e.Step(engine.Input{})
	}
}

// said returns the key of the line that is showing and those of its choices, or nothing.
func (s *stage) said() []string {
	line, ok := s.sequences.Line(s.entity)
	if !ok {
		return nil
	}
	keys := []string{line.Text.Key}
	for _, choice := range line.Choices {
		keys = append(keys, choice.Text.Key)
	}
	return keys
}

func (s *stage) expect(keys ...string) {
	s.t.Helper()
	if got := s.said(); !slices.Equal(got, keys) {
		s.t.Fatalf("tick %d shows %q, want %q; warnings: %v", s.e.Ticks(), got, keys, s.Runtime.Assets().Warnings())
	}
}

func (s *stage) answer(choice int) {
	s.t.Helper()
	line, ok := s.sequences.Line(s.entity)
	if !ok {
		s.t.Fatal("no line is showing")
	}
	s.e.Step(engine.Input{Command: line.Answer(choice)})
}

func (s *stage) save() []byte {
	var file bytes.Buffer
	if err := s.registry.WriteGame(s.e.World, &file, objectio.JSON); err != nil {
		s.t.Fatal(err)
	}
	return file.Bytes()
}

func (s *stage) load(saved []byte) scene.Loaded {
	s.t.Helper()
	loaded, err := s.registry.ParseGame(s.e.World, "test.save.json", saved)
	if err != nil || len(loaded.Warnings) > 0 {
		s.t.Fatal(err, loaded.Warnings)
	}
	s.entity = ecs.NewQuery(s.e.World, ecs.With[sequence.Runner]()).At(0)
	return loaded
}

func parse(files fs.FS) (*sequence.Script, error) {
	m := assets.NewManager(files)
	defer m.Close()
	sequence.Register(m)
	id, err := assets.Load[sequence.Script](m, scriptName)
	script, _ := assets.Get(m, id)
	return script, err
}
