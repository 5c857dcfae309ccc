package profile

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime/input"
)

// memory is a store such as a browser's, which can be full.
type memory struct {
	fstest.MapFS
	full bool
}

func holding(files map[string]string) *memory {
	m := &memory{MapFS: fstest.MapFS{}}
	for name, text := range files {
		m.MapFS[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return m
}

func (m *memory) WriteFile(name string, write func(io.Writer) error) error {
	if m.full {
		return errors.New("disk full")
	}
	var text strings.Builder
	err := write(&text)
	if err == nil {
		m.MapFS[name] = &fstest.MapFile{Data: []byte(text.String())}
	}
	return err
}

func (m *memory) text(name string) string {
	data, _ := fs.ReadFile(m, name)
	return string(data)
}

func fixtures(t testing.TB) map[string]string {
	files := map[string]string{}
	for _, name := range []string{settingsFile, scoresFile} {
		data, err := os.ReadFile("testdata/v1/" + name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = string(data)
	}
	return files
}

// change alters and saves everything.
func change(p *Profile) {
	var actions engine.Actions
	fire := actions.Define("fire")
	p.LoadControls(&actions)
	p.ChangeControls(&actions, func() { actions.Rebind(fire, engine.Key(input.KeyJ)) })
	p.Settings.Sound.Music = 10
	p.Settings.Online = Online{Server: "https://play.example.com", RelayOnly: true}
	p.SaveSettings()
	p.PutScore(1, Entry{}, Entry{Initials: "NEW", Score: 70000})
}

func TestVersion1OpensWholeHoweverItIsSaved(t *testing.T) {
	wantSettings := Settings{Sound{90, 30, 70}, Screen{true, true, false, true}, Assist{[2]bool{true, false}, 70, true, 20}, Online{}, "", true, [2]Initials{"AAA", "B-2"}}
	wantScores := [][]Entry{{{"B-2", 1200, 1, false}}, {{"AAA", 412300, 4, true}, {"Z.", 58000, 2, false}}, nil}
	for how, save := range map[string]func(string) string{
		"as committed": strings.Clone,
		"by Notepad":   func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
		"small":        strings.ToLower,
		"capitals":     strings.NewReplacer("version", "Version", "sound", "SOUND", "normal", "Normal").Replace,
	} {
		files := fixtures(t)
		for name, text := range files {
			files[name] = save(text)
		}
		p := Open(holding(files))
		if problems := p.TakeProblems(); p.Settings != wantSettings || problems != nil {
			t.Errorf("%s: got %+v, and %v", how, p.Settings, problems)
		}
		for table, want := range wantScores {
			if got := p.Scores.Table(table); !slices.Equal(got, want) {
				t.Errorf("%s: table %d is %v", how, table, got)
			}
		}
	}
}

func TestVersion2OfTheSettingsOpensWhole(t *testing.T) {
	data, err := os.ReadFile("testdata/v2/" + settingsFile)
	if err != nil {
		t.Fatal(err)
	}
	want := Open(holding(fixtures(t))).Settings
	want.Online = Online{Server: "https://play.example.com", RelayOnly: true}
	if p := Open(holding(map[string]string{settingsFile: string(data)})); p.Settings != want || p.TakeProblems() != nil {
		t.Errorf("got %+v", p)
	}
}

func TestChangesComeBack(t *testing.T) {
	store := holding(fixtures(t))
	p := Open(store)
	change(p)
	again := Open(store)
	var actions engine.Actions
	fire := actions.Define("fire")
	again.LoadControls(&actions)
	if again.Settings != p.Settings || !reflect.DeepEqual(again.Scores, p.Scores) || len(p.Scores.Normal) != 3 || len(actions.Bindings(fire)) != 1 || len(store.MapFS) != 3 {
		t.Errorf("saved %+v, and read %+v with %v", p, again, actions.Bindings(fire))
	}
}

func TestABadFileIsSetAsideOnceAndExplained(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{settingsFile, ``, "settings.json"},
		{settingsFile, "{\n\"version\": 1,\n\"sound\": {\"mus", "settings.json:3"},
		{settingsFile, `{"version": 3, "sound": "new"}`, "version 3"},
		{settingsFile, `{"sound": {}}`, `no "version"`},
		{settingsFile, `{"version": 1, "briefed": true, "assist": {"speed": 0}}`, "speed"},
		{settingsFile, `{"version": 1, "sund": {}}`, "sund"},
		{scoresFile, `{"version": 1, "easy": [{"initials": "A B"}]}`, "initials"},
		{scoresFile, `{"version": 1, "easy": [{}, {}, {}, {}, {}, {}, {}, {}, {}]}`, "9 entries"},
		{scoresFile, "\x00\xff\x13", "scores.json"},
		{controlsFile, `{"version": 9}`, "version"},
	} {
		first := strings.Replace(c.name, ".", ".kept-1.", 1)
		second := strings.Replace(c.name, ".", ".kept-2.", 1)
		store := holding(map[string]string{c.name: c.text, first: "an earlier one"})
		p := Open(store)
		if p.Settings != defaultSettings() || p.Scores.Easy != nil {
			t.Errorf("%q: part of it was used: %+v", c.text, p)
		}
		change(p)
		problems := p.TakeProblems()
		if len(problems) != 1 || !strings.Contains(problems[0].Err.Error(), c.want) || !strings.Contains(problems[0].Aside, second) {
			t.Errorf("%q: got %v, want one that says %q", c.text, problems, c.want)
		}
		if store.text(first) != "an earlier one" || store.text(second) != c.text || len(store.MapFS) != 5 || Open(store).TakeProblems() != nil {
			t.Errorf("%q: left %v", c.text, slices.Sorted(maps.Keys(store.MapFS)))
		}
	}
}

func TestAFileThatCannotBeSetAsideIsNotReplaced(t *testing.T) {
	huge := strings.Repeat(" ", maxFileSize+1)
	store := holding(map[string]string{settingsFile: "damaged", "settings.kept-1.json/folder": "", scoresFile: huge})
	p := Open(store)
	change(p)
	if store.text(settingsFile) != "damaged" || store.text(scoresFile) != huge || len(p.Scores.Normal) != 1 || p.TakeProblems() == nil {
		t.Errorf("the settings are now %q, and the scores in memory %v", store.text(settingsFile), p.Scores)
	}
}

func TestWhatAFullDiskRefusedIsSavedLater(t *testing.T) {
	store := holding(fixtures(t))
	p := Open(store)
	store.full = true
	change(p)
	if len(p.TakeProblems()) != 3 {
		t.Error("want a problem for each file")
	}
	store.full = false
	p.SaveSettings()
	if p.TakeProblems() != nil || Open(store).Settings.Sound.Music == 10 {
		t.Error("settings that have not changed were written again")
	}
	p.Flush()
	p.PutScore(1, Entry{}, Entry{Score: 5})
	if again := Open(store); again.Settings.Sound.Music != 10 || len(again.Scores.Normal) != 4 {
		t.Errorf("got %+v", again)
	}
}

func TestABindingThatCouldNotBeStoredIsStoredWithTheNext(t *testing.T) {
	store := holding(map[string]string{controlsFile: `{"version": 1, "actions": {}}`})
	p := Open(store)
	var actions engine.Actions
	for i, key := range []input.Key{input.KeyJ, input.KeyK} {
		store.full = i == 0
		action := actions.Define(key.String())
		p.ChangeControls(&actions, func() { actions.Rebind(action, engine.Key(key)) })
	}
	if text := store.text(controlsFile); !strings.Contains(text, "key:J") || !strings.Contains(text, "key:K") {
		t.Errorf("stored %s", text)
	}
}

func TestWithNoStoreChangesLastForTheRun(t *testing.T) {
	p := Open(nil)
	change(p)
	if len(p.Scores.Normal) != 1 || p.TakeProblems() != nil {
		t.Errorf("got %+v", p)
	}
}

func TestAGuestTakesOnlySoundAndScreenAndWritesNothing(t *testing.T) {
	files := fixtures(t)
	files[controlsFile] = "damaged"
	store := holding(files)
	p, want := OpenAsGuest(store), defaultSettings()
	want.Sound = (Sound{90, 30, 70})
	want.Screen = (Screen{true, true, false, true})
	if p.Settings != want || p.Scores.Normal != nil {
		t.Errorf("got %+v", p)
	}
	change(p)
	if !reflect.DeepEqual(store, holding(files)) {
		t.Error("the files changed")
	}
}

func TestTwoGamesAtOnceKeepTheBestOfBoth(t *testing.T) {
	random, store := rand.New(rand.NewPCG(1, 2)), holding(nil)
	games := [...]*Profile{Open(store), Open(store)}
	var all []Entry
	for i := range 200 {
		entry := Entry{Score: 1 + random.IntN(20+i), Stage: i}
		all = append(all, entry)
		slices.SortStableFunc(all, func(a, b Entry) int { return b.Score - a.Score })
		want := all[:min(len(all), Places)]
		games[random.IntN(2)].PutScore(2, Entry{}, entry)
		if got := Open(store).Scores.Hard; !slices.Equal(got, want) {
			t.Fatalf("after entry %d the table is %v, want %v", i, got, want)
		}
	}
}

func TestAGameThatIsStoredAgainHasOneRow(t *testing.T) {
	store := holding(nil)
	one, two := Open(store), Open(store)
	early := Entry{"1P", 100, 1, false}
	late := Entry{"1P", 900, 2, false}
	named := Entry{"ACE", 900, 2, false}
	other, equal := Entry{"B", 500, 1, false}, Entry{"C", 900, 1, false}
	one.PutScore(0, Entry{}, early)
	two.PutScore(0, Entry{}, other) // which has now seen the early row
	one.PutScore(0, early, late)
	two.PutScore(0, Entry{}, equal)
	one.PutScore(0, late, named)
	two.RefreshScores()
	want := []Entry{named, equal, other}
	for _, p := range []*Profile{one, two, Open(store)} {
		if !slices.Equal(p.Scores.Easy, want) {
			t.Errorf("got %v, want %v", p.Scores.Easy, want)
		}
	}
}

func TestTwoGamesAtOnceKeepEachOthersSettings(t *testing.T) {
	store := holding(nil)
	one, two := Open(store), Open(store)
	want := defaultSettings()
	for i, set := range []func(*Settings){
		func(s *Settings) { s.Sound.Master = 40 },
		func(s *Settings) { s.Sound.Music = 20 },
		func(s *Settings) { s.Assist.Autofire[0] = true },
		func(s *Settings) { s.Assist.Autofire[1] = true },
		func(s *Settings) { s.Sound.Music = 70 },
		func(s *Settings) { s.Initials[1] = "TWO" },
		func(s *Settings) { s.Sound.Master = 100 },
	} {
		p := []*Profile{one, two}[i%2]
		set(&p.Settings)
		set(&want)
		p.SaveSettings()
		if got := Open(store).Settings; got != want {
			t.Fatalf("after change %d the file has %+v, want %+v", i, got, want)
		}
	}
}

func TestBlockedStorageIsToldAtTheStartAndAtEachChange(t *testing.T) {
	blocked := errors.New("blocked")
	p := OpenWithoutStorage(blocked)
	atStart := p.TakeProblems()
	change(p)
	if later := p.TakeProblems(); len(atStart) != 1 || !errors.Is(atStart[0].Err, blocked) || len(later) != 3 || len(p.Scores.Normal) != 1 {
		t.Errorf("got %v and then %v, with the scores %v", atStart, later, p.Scores)
	}
}

func FuzzOpen(f *testing.F) {
	for _, text := range fixtures(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		store := holding(map[string]string{settingsFile: text, scoresFile: text})
		p := Open(store)
		change(p)
		if p.Settings.Assist.Speed < 50 || len(p.Scores.Normal) > Places {
			t.Fatalf("accepted %+v", p)
		}
		if again := Open(store); again.Settings != p.Settings || !slices.Equal(again.Scores.Normal, p.Scores.Normal) {
			t.Fatalf("saved %+v, read %+v", p, again)
		}
	})
}
