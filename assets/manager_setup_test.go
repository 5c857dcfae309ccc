package assets_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
)

func must[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		if err != nil {
			t.Helper()
			t.Fatal(err)
		}
		return v
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantMessage(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got error %v, want one with %q", err, part)
		}
	}
}

func wantPanic(t *testing.T, remedy string, f func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, remedy) {
			t.Errorf("got panic %s, want one with %q", got, remedy)
		}
	}()
	f()
}

func mapFS(namesAndContents ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for i := 0; i < len(namesAndContents); i += 2 {
		files[namesAndContents[i]] = &fstest.MapFile{Data: []byte(namesAndContents[i+1])}
	}
	return files
}

func blankPNG(width, height int) string {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewNRGBA(image.Rect(0, 0, width, height))); err != nil {
		panic(err)
	}
	return file.String()
}

// note is a resource made of words. "@name" stands for another note, "<name"
// for a file's contents, and "key=value" is a part. The word "broken" is an error.
type note struct{ Text string }

type word struct{ Text string }

func loadNote(ctx *assets.Context) (*note, error) {
	text, err := ctx.Text()
	if err != nil {
		return nil, err
	}
	words := strings.Fields(string(text))
	for i, w := range words {
		key, value, isPart := strings.Cut(w, "=")
		switch {
		case w == "broken":
			return nil, fmt.Errorf("word %d is broken", i)
		case w[0] == '@':
			_, other, err := assets.Acquire[note](ctx, ctx.Relative(w[1:]))
			if err != nil {
				return nil, err
			}
			words[i] = other.Text
		case w[0] == '<':
			data, err := ctx.ReadFile(ctx.Relative(w[1:]))
			if err != nil {
				return nil, err
			}
			words[i] = string(data)
		case isPart:
			if _, err := assets.Provide(ctx, key, &word{value}); err != nil {
				return nil, err
			}
		}
	}
	return &note{strings.Join(words, " ")}, nil
}

func withNotes(t testing.TB, m *assets.Manager) *assets.Manager {
	assets.Register(m.Loaders(), loadNote)
	assets.RegisterParts[note, word](m.Loaders())
	t.Cleanup(func() { check(t, m.Close()) })
	return m
}

func noteText(m *assets.Manager, id assets.ID[note]) string {
	if n, ok := assets.Get(m, id); ok {
		return n.Text
	}
	return "(gone)"
}

func wantResources(t *testing.T, m *assets.Manager, want string) {
	t.Helper()
	var names []string
	for _, r := range m.Resources() {
		names = append(names, r.Name)
	}
	if got := strings.Join(names, " "); got != want {
		t.Fatalf("the resources are %q, want %q", got, want)
	}
}
