package main

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/cmd/rtype/internal/profile"
)

// messagesOf returns a language's messages by key.
func messagesOf(t *testing.T, tag string) map[string]string {
	text, err := fs.ReadFile(data(), "text/"+tag+".lang.json")
	must(t, err)
	var file struct{ Messages map[string]json.RawMessage }
	must(t, json.Unmarshal(text, &file))
	messages := map[string]string{}
	for name, raw := range file.Messages {
		var single string
		if json.Unmarshal(raw, &single) == nil {
			messages[name] = single
			continue
		}
		var group map[string]string
		must(t, json.Unmarshal(raw, &group))
		for key, message := range group {
			messages[name+"."+key] = message
		}
	}
	return messages
}

func TestEveryLanguageIsCompleteAndInThePixelFont(t *testing.T) {
	v := visit(t, nil, "")
	manager := v.engine.Runtime.Assets()
	id, err := assets.Load[assets.Font](manager, "fonts/pixel.ttf")
	must(t, err)
	font, _ := assets.Get(manager, id)
	argument := regexp.MustCompile(`{{\.\w+}}`)
	arguments := func(message string) []string {
		return slices.Sorted(slices.Values(argument.FindAllString(message, -1)))
	}
	english := messagesOf(t, "en")
	for _, language := range v.view.Words.Languages() {
		messages := messagesOf(t, language.Tag)
		if len(messages) != len(english) || language.MachineTranslated != (language.Tag != "en") {
			t.Errorf("%+v has %d messages, and English %d", language, len(messages), len(english))
		}
		for key, source := range english {
			message := messages[key]
			unknown := strings.ContainsFunc(argument.ReplaceAllString(message, ""), func(r rune) bool { return !font.Has(r) })
			if message == "" || unknown || !slices.Equal(arguments(message), arguments(source)) {
				t.Errorf("%s: %s is %q", language.Tag, key, message)
			}
		}
	}
}

func TestTheCodeUsesExactlyTheKeysOfTheEnglishFile(t *testing.T) {
	unused := messagesOf(t, "en")
	// The names of stages and bosses are their own keys, and come from the data.
	maps.DeleteFunc(unused, func(key, message string) bool { return key == message })
	english := maps.Clone(unused)
	groups := map[string]bool{}
	for key := range english {
		group, _, _ := strings.Cut(key, ".")
		groups[group] = true
	}
	sources, err := filepath.Glob("internal/*/*.go")
	must(t, err)
	literal := regexp.MustCompile(`"((\w+)\.(\w+))"`)
	for _, name := range sources {
		text, err := os.ReadFile(name)
		must(t, err)
		for _, match := range literal.FindAllStringSubmatch(string(text), -1) {
			key, group, extension := match[1], match[2], match[3]
			delete(unused, key)
			if groups[group] && extension != "json" && english[key] == "" {
				t.Errorf("%s has the unknown key %s", name, key)
			}
		}
	}
	if len(unused) > 0 {
		t.Errorf("nothing uses %q", slices.Sorted(maps.Keys(unused)))
	}
}

func TestALanguageThatIsGoneFallsBackAndIsKept(t *testing.T) {
	files := home(t)
	p := profile.Open(files)
	p.Settings.Language = "fi"
	p.SaveSettings()
	v := visit(t, files, "")
	v.menus.Close()
	if v.menus.Notice() != "Cannot use the language fi" || profile.Open(files).Settings.Language != "fi" {
		t.Errorf("the notice is %q, and the setting %q", v.menus.Notice(), profile.Open(files).Settings.Language)
	}
}
