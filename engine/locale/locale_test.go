package locale

import (
	"log/slog"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/text/language"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

const english = `{"name": "English", "messages": {
	"menu": {"play": "Play", "description": "About", "quit": "Quit"},
	"hello": "Hi, [color=#fc3]{{.Name}}[/color]!",
	"lives": {"description": "on the HUD", "one": "One life", "other": "{{.Count}} lives"},
}}`

func filesOf(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

func gameFiles() fstest.MapFS {
	return filesOf(
		"text/en.lang.json", english,
		"text/pt.lang.json", `{"messages": {"menu.play": "Jogar", "menu.quit": "Sair", "hello": ""}}`,
		"text/pt_BR.lang.json", `{"messages": {"menu": {"quit": "Fechar"}}}`,
		"text/RU.Lang.json", `{"name": "Русский", "machineTranslated": true, "font": "../mono.ttf", "messages": {
			"lives": {"one": "{{.Count}} жизнь", "few": "{{.PluralCount}} жизни", "many": "{{ .Count }} жизней", "other": "?"}}}`,
		"text/ar.lang.json", `{"messages": {"hello": "{{.Name}} أهلا"}}`,
		"text/._de.lang.json", "\x00",
		"mono.ttf", string(gomono.TTF),
	)
}

func start(t testing.TB, files fstest.MapFS) *runtime.Runtime {
	t.Helper()
	rt, _, err := headless.New(runtime.Config{Files: files, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = rt.Close() })
	return rt
}

func open(t testing.TB, files fstest.MapFS, tag string) (*Locale, *runtime.Runtime) {
	t.Helper()
	rt := start(t, files)
	l, err := Load(rt, "text")
	if err == nil {
		err = l.Set(tag)
	}
	if err != nil {
		t.Fatal(err)
	}
	return l, rt
}

func TestAccentsThatWereSavedApartAreJoined(t *testing.T) {
	l, _ := open(t, filesOf("text/de.lang.json", `{"messages": {"back": "Zuru\u0308ck", "variant": "\ufa19"}}`), "de")
	for key, want := range map[string]string{"back": "Zur\u00fcck", "variant": "\ufa19"} {
		if got := l.Text(key); got != want {
			t.Errorf("%s is %+q, want %+q", key, got, want)
		}
	}
}

func TestLookUps(t *testing.T) {
	l, rt := open(t, gameFiles(), "")
	for _, c := range []struct {
		tag, key string
		args     []Arg
		want     string
	}{
		{"", "menu.description", nil, "About"},
		{"pt-BR", "menu.quit", nil, "Fechar"},
		{"pt-BR", "menu.play", nil, "Jogar"},
		{"pt-PT", "menu.quit", nil, "Sair"},
		{"pt", "hello", []Arg{String("Name", "[x]")}, "Hi, [color=#fc3][x][/color]!"},
		{"en-GB", "lives", []Arg{Count(1)}, "One life"},
		{"en", "lives", []Arg{Count(0)}, "0 lives"},
		{"ru", "lives", []Arg{Count(1021)}, "1021 жизнь"},
		{"ru", "lives", []Arg{Count(-3)}, "-3 жизни"},
		{"ru", "lives", []Arg{Count(11)}, "11 жизней"},
		{"ru", "lives", []Arg{Count(2000)}, "2000 жизней"},
		// The source's message follows the source's rules.
		{"pt", "lives", []Arg{Count(0)}, "0 lives"},
		{"ar", "hello", []Arg{String("Name", "Bob!")}, "\u2068Bob!\u2069 أهلا"},
		{"ar", "hello", []Arg{Int("Name", -5)}, "\u200e-5 أهلا"},
		{Pseudo, "menu.play", nil, "«Pláý~~~~»"},
		{Pseudo, "hello", []Arg{Raw("Name", "Ann")}, "«Hî, [color=#fc3]Ann[/color]!~~~~~»"},
	} {
		if err := l.Set(c.tag); err != nil {
			t.Fatal(err)
		}
		if got, appended := l.Text(c.key, c.args...), l.Append(nil, c.key, c.args...); got != c.want || string(appended) != got {
			t.Errorf("%s in %q is %q, or appended %q; want %q", c.key, c.tag, got, appended, c.want)
		}
	}
	if warnings := rt.Assets().Warnings(); len(warnings) > 0 {
		t.Error(warnings)
	}
}

func TestAPlayersNameStaysText(t *testing.T) {
	l, _ := open(t, gameFiles(), "")
	name := "[/color][size=99][icon=x][[{{.Name}}["
	if got := runtime.PlainText(l.Markup("hello", String("Name", name+"\u202e"))); got != "Hi, "+name+"!" {
		t.Errorf("it shows as %+q", got)
	}
}

func TestMistakesShowAndAreReportedOnce(t *testing.T) {
	l, rt := open(t, gameFiles(), "")
	lookUp := func() {
		if l.Has("menu.ply") || l.Text("menu.ply") != "menu.ply" || l.Text("lives") != "Count lives" {
			t.Error("a mistake does not show")
		}
	}
	if n := testing.AllocsPerRun(5, lookUp); n != 0 {
		t.Errorf("%v allocations", n)
	}
	warnings := rt.Assets().Warnings()
	if len(warnings) != 2 || !strings.Contains(warnings[0].Error(), `did you mean "menu.play"`) || !strings.HasPrefix(warnings[1].Error(), "text/en.lang.json:4:2: ") {
		t.Error(warnings)
	}
}

func TestALanguageHasAFontAndADirection(t *testing.T) {
	files := gameFiles()
	files["text/fr.lang.json"] = &fstest.MapFile{Data: []byte(`{"font": "lost.ttf", "messages": {}}`)}
	l, rt := open(t, files, "ru")
	mono, _ := rt.LoadFont("mono.ttf")
	if style := l.Style(runtime.TextStyle{Font: 7}); style.Font != mono || style.Direction != runtime.LeftToRight {
		t.Errorf("Russian: %+v", style)
	}
	for _, tag := range []string{"fr", "ja", "not a tag"} {
		if err := l.Set(tag); err == nil || l.Language() != (Language{"ru", "Русский", true}) {
			t.Errorf("Set(%q) gave %v, and then %v", tag, err, l.Language())
		}
	}
	for _, tag := range []string{PseudoMirrored, "ar-EG"} {
		if err := l.Set(tag); err != nil || l.Style(runtime.TextStyle{Font: 7}).Font != 7 || l.Direction() != runtime.RightToLeft {
			t.Errorf("%s: %v, %v", tag, err, l.Direction())
		}
	}
	if err := l.SetFont("en", mono); err != nil || l.Font() != mono || l.FontOf("pt-BR") != mono {
		t.Errorf("the source's font is not that of the others: %v", err)
	}
	if all := l.Languages(); len(all) != 6 || all[0].Name != "English" {
		t.Error(all)
	}
}

func TestTheSystemsLanguageIsChosen(t *testing.T) {
	l, _ := open(t, gameFiles(), "")
	for names, want := range map[string]string{
		"ru_RU.UTF-8": "ru", "C": "en", "ja": "en", "cy ru": "ru", "ja pt_BR.UTF-8@euro ru": "pt-BR", "en-US ru": "en", "ar-MA": "ar",
	} {
		l.system = parseTags(strings.Fields(names))
		if err := l.Set(""); err != nil || l.Language().Tag != want {
			t.Errorf("a system in %s gets %v (%v), want %s", names, l.Language(), err, want)
		}
	}
}

func TestFilesReload(t *testing.T) {
	files := gameFiles()
	l, rt := open(t, files, "pt")
	l.Text("menu.play")
	files["text/pt.lang.json"] = &fstest.MapFile{Data: []byte(`{"font": "../mono.ttf", "messages": {"menu.play": "Começar"}}`)}
	rt.Assets().Touch("text/pt.lang.json")
	rt.PollEvents()
	if l.Text("menu.play") != "Começar" || l.Font() == 0 {
		t.Errorf("got %q in font %v", l.Text("menu.play"), l.Font())
	}
}

func TestATickMayNotLookUp(t *testing.T) {
	e := engine.New(start(t, gameFiles()), 1)
	l, err := Install(e, "text")
	if err != nil {
		t.Fatal(err)
	}
	var after string
	e.Add(engine.AfterTick, "caption", func() { after = l.Text("menu.play") })
	e.Step(engine.Input{})
	e.Add(engine.Tick, "talk", func() { l.Text("menu.play") })
	defer func() {
		if problem, _ := recover().(string); after != "Play" || !strings.Contains(problem, "when drawing") {
			t.Errorf("after the tick %q, and in it %q", after, problem)
		}
	}()
	e.Step(engine.Input{})
}

func TestTranslationsAreNotInTheFingerprint(t *testing.T) {
	files := gameFiles()
	files["ui.font.json"] = &fstest.MapFile{Data: []byte("{}")}
	with, err := engine.Fingerprint(files)
	without, _ := engine.Fingerprint(filesOf())
	if err != nil || with != without {
		t.Errorf("%s and %s: %v", with, without, err)
	}
}

func TestPluralShortcutsAgreeWithTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, tag := range strings.Fields("en fr ru ar pl cy br kw ga gv he lt lv mt ro sl ja tlh") {
		rules := newPluralRules(language.MustParse(tag))
		for range 300 {
			count := random.IntN(1100) * int(math.Pow10(random.IntN(7)))
			if got, want := rules.formOf(count), rules.ask(count); got != want {
				t.Fatalf("%s, %d: %s, want %s", tag, count, formNames[got], formNames[want])
			}
		}
		rules.formOf(math.MinInt)
	}
}

func TestBadFilesAreRefusedWithTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		`{"messages": {"a": "{{range 9}}"}}`:                `en.lang.json:1:20: "a" has a {{ that starts no argument`,
		`{"messages": {"a": "{{.B"}}`:                       "starts no argument",
		`{"messages": {"a": 3}}`:                            `en.lang.json:1:20: "a" is not a message`,
		`{"messages": {"a.b": "", "a": {"b": ""}}}`:         `en.lang.json:1:32: the key "a.b" is there twice`,
		`{"messages": {"a": {"other": "x", "Other": "y"}}}`: "twice",
		`{"mesages": {}}`:                                   `did you mean "messages"`,
		`{"name": "x"}`:                                     "no messages",
		`{"version": 2, "novelty": 1}`:                      `"version" is 2`,
		`{"messages": ` + strings.Repeat(`{"a":`, 40) + `""` + strings.Repeat("}", 41): "nested more than 32",
	} {
		if _, err := Load(start(t, filesOf("en.lang.json", text)), "."); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
	const source = `{"source": true, "messages": {}}`
	for want, files := range map[string]fstest.MapFS{
		"by its language's tag": filesOf("english.lang.json", english),
		"has no language":       filesOf("en.json", english),
		"and so does":           filesOf("de.lang.json", source, "fr.lang.json", source),
		"is that of":            filesOf("pt-BR.lang.json", english, "pt_BR.lang.json", english),
	} {
		if _, err := Load(start(t, files), "."); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAFileOfVersion1Loads(t *testing.T) {
	text, err := os.ReadFile("testdata/v1/de.lang.json")
	if err != nil {
		t.Fatal(err)
	}
	asWindowsSavesIt := "\ufeff" + strings.ReplaceAll(string(text), "\n", "\r\n")
	l, _ := open(t, filesOf("text/de.lang.json", asWindowsSavesIt, "text/en.lang.json", english, "text/mono.ttf", string(gomono.TTF)), "")
	if got := l.Text("bag.coins", Count(2), String("Name", "Uta")); got != "Uta hat 2 Münzen" || l.Font() == 0 || !l.Language().MachineTranslated {
		t.Errorf("got %q in %v", got, l.Language())
	}
}

func TestCheckListsWhatIsWrong(t *testing.T) {
	files := gameFiles()
	files["text/en-GB.lang.json"] = &fstest.MapFile{Data: []byte(`{"messages": {"menu.quit": "Leave"}}`)}
	files["text/ja.lang.json"] = &fstest.MapFile{Data: []byte(`{"fontInCode": true, "messages": {
		"menu": {"play": "遊ぶ", "description": "説明", "quit": "終了"}, "hello": "{{.Name}}", "lives": "{{.Count}}機"}}`)}
	files["text/pl.lang.json"] = &fstest.MapFile{Data: []byte(`{"font": "../mono.ttf", "messages": {
"menu": {"play": "Graj [icon=日]", "description": "O grze 日", "quitt": "Wyjdź"},
"hello": "Cześć, {{.Imie}}",
"lives": {"one": "życie", "other": "{{.Count}} żyć"}}}`)}
	for name, want := range map[string][]string{
		"en": nil, "en-GB": nil, "ja": nil,
		"pt_BR": {"text/pt_BR.lang.json: missing keys, which show in en: menu.description, hello, lives"},
		"ar":    {"missing keys", "characters that no font has: أ (U+0623)"},
		"pl": {
			"missing keys, which show in en: menu.quit",
			`:2:62: "menu.quitt" is not a key of text/en.lang.json; did you mean "menu.quit"?`,
			`:3:1: "hello" has the arguments [Imie], but in text/en.lang.json it has [Name]`,
			`:4:1: "lives" lacks plural forms that pl has: few, many`,
			":2:35: characters that its font, mono.ttf, lacks: 日 (U+65E5)",
		},
	} {
		m := assets.NewManager(files)
		problems, err := Check(m, "text/"+name+Suffix)
		_ = m.Close()
		if err != nil || !slices.EqualFunc(problems, want, func(problem error, want string) bool { return strings.Contains(problem.Error(), want) }) {
			t.Errorf("%s: got %q, %v\nwant %q", name, problems, err, want)
		}
	}
}

func TestASteadyLookUpDoesNotAllocate(t *testing.T) {
	for _, tag := range []string{"ru", "ar", Pseudo} {
		l, _ := open(t, gameFiles(), tag)
		buffer, count := make([]byte, 0, 64), 200
		if n := testing.AllocsPerRun(100, func() {
			count++
			l.Text("menu.play")
			l.Text("lives", Count(3000))
			l.Markup("hello", String("Name", "[علي]"))
			buffer = l.Append(buffer[:0], "lives", Count(count))
			l.Style(runtime.TextStyle{})
			l.FontOf(l.Languages()[1].Tag)
		}); n != 0 {
			t.Errorf("%s: %v allocations", tag, n)
		}
	}
}

func FuzzTranslation(f *testing.F) {
	f.Add(english)
	f.Fuzz(func(t *testing.T, text string) {
		m := assets.NewManager(filesOf("en.lang.json", text))
		defer m.Close()
		m.SetLog(slog.New(slog.DiscardHandler))
		files, err := loadFolder(m, ".")
		if err != nil {
			return
		}
		l := Locale{manager: m, files: files, chain: files, pseudo: Pseudo}
		for _, key := range files[0].latest.keys {
			if got := l.Markup(key, Count(1)); !strings.HasPrefix(got, "«") || !strings.HasSuffix(got, "»") {
				t.Errorf("%q is %q", key, got)
			}
		}
	})
}

func BenchmarkText(b *testing.B) {
	l, _ := open(b, gameFiles(), "ru")
	for name, lookUp := range map[string]func(){
		"plain":  func() { l.Text("menu.play") },
		"plural": func() { l.Text("lives", Count(22)) },
		"markup": func() { l.Markup("hello", String("Name", "Annabel")) },
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				lookUp()
			}
		})
	}
}
