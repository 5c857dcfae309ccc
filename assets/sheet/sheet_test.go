package sheet_test

import (
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/assets/sheet"
	"github.com/sortie/sortie/geom"
)

const (
	plain   = `"frame": {"x": 0, "y": 0, "w": 4, "h": 4}`
	trimmed = `"frame": {"x": 4, "y": 1, "w": 2, "h": 3}, "rotated": true, "spriteSourceSize": {"x": 1, "y": 2, "w": 2, "h": 3},
		"sourceSize": {"w": 8, "h": 6}, "pivot": {"x": 0.5, "y": 1}, "duration": 40`
	hash  = `{"frames": {"z": {` + plain + `}, "a": {` + trimmed + `}}, "animations": {"spin": ["a", "z", "a"]}, "meta": {"scale": "0.5"}}`
	array = `{"frames": [{"filename": "z", ` + plain + `}, {"filename": "a", ` + trimmed + `}], "animations": {"spin": ["a", "z", "a"]}, "meta": {"scale": 0.5}}`
)

func parse(t *testing.T, text string) *sheet.Sheet {
	t.Helper()
	s, err := sheet.Parse("art/hero.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// fourFrames is a sheet of frames that last 100 ms each, with the given members of "meta".
func fourFrames(meta string) string {
	return `{"frames": [` + strings.Repeat(`{`+plain+`},`, 3) + `{` + plain + `}], "meta": {` + meta + `}}`
}

func TestAsepriteFramesKeepTheirOrderWhenKeysAreSorted(t *testing.T) {
	const tags = `"frameTags": [{"name": "t", "from": 1, "to": 2}]`
	for _, c := range []struct{ keys, meta, want string }{
		{"r2 1.ase,r2 10.ase,r2 9.ase", tags, "r2 1.ase,r2 9.ase,r2 10.ase"},
		{"1,10,9", `"app": "https://www.aseprite.org/"`, "1,9,10"},
		{"idle 5,walk 0,walk 1", tags, "idle 5,walk 0,walk 1"},
		{"level3,level1,level2", tags, "level3,level1,level2"}, // frames that are named after their tags
		{"1,10,9", "", "1,10,9"},
	} {
		members := `"` + strings.ReplaceAll(c.keys, ",", `": {`+plain+`}, "`) + `": {` + plain + `}`
		var names []string
		for _, frame := range parse(t, `{"frames": {`+members+`}, "meta": {`+c.meta+`}}`).Frames {
			names = append(names, frame.Name)
		}
		if got := strings.Join(names, ","); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestHashAndArrayFormsAgree(t *testing.T) {
	s := parse(t, hash)
	want := []sheet.Frame{
		{Name: "z", Image: "hero.png", Region: image.Rect(0, 0, 4, 4), Size: image.Pt(4, 4), Duration: usual},
		{
			Name: "a", Image: "hero.png", Region: image.Rect(4, 1, 7, 3), Rotated: true,
			Offset: image.Pt(1, 2), Size: image.Pt(8, 6), Origin: geom.V(4, 6), Duration: 40 * time.Millisecond,
		},
	}
	if !slices.Equal(s.Frames, want) || !slices.Equal(s.Tag("spin").Frames, []int{1, 0, 1}) || s.Scale != 0.5 {
		t.Errorf("got %+v", s)
	}
	for _, other := range []string{array, "\ufeff" + strings.ReplaceAll(hash, "\n", "\r\n")} {
		if got := parse(t, other); !reflect.DeepEqual(got, s) {
			t.Errorf("%s gave %+v", other, got)
		}
	}
}

func TestTagsPlayInTheirDirection(t *testing.T) {
	for tag, want := range map[string]string{
		`"direction": "forward"`:                        "123123123",
		`"direction": "reverse"`:                        "321321321",
		`"direction": "pingpong"`:                       "123212321",
		`"direction": "pingpong_reverse"`:               "321232123",
		`"direction": "forward", "repeat": "2"`:         "123123...",
		`"direction": "pingpong", "repeat": "1"`:        "123......",
		`"direction": "pingpong", "repeat": 2`:          "12321....",
		`"direction": "pingpong", "repeat": "3"`:        "1232123..",
		`"direction": "pingpong", "to": 1, "repeat": 2`: "11.......",
	} {
		s := parse(t, fourFrames(`"frameTags": [{"name": "t", "from": 1, "to": 3, `+tag+`}]`))
		var got string
		var last int
		for step := range time.Duration(9) {
			frame, done := s.Tag("t").At(step * usual)
			if late, _ := s.Tag("t").At((step+1)*usual - 1); late != frame || done && frame != last {
				t.Errorf("%s: step %d shows %d and then %d, after %d", tag, step, frame, late, last)
			}
			last = frame
			if done {
				got += "."
			} else {
				got += fmt.Sprint(frame)
			}
		}
		if got != want {
			t.Errorf("%s plays %s, want %s", tag, got, want)
		}
	}
}

func TestSlicesGiveAreasAndTheOrigin(t *testing.T) {
	s := parse(t, fourFrames(`"slices": [
		{"name": "gun", "keys": [{"frame": 1, "bounds": {"x": 1, "y": 1, "w": 3, "h": 3}, "center": {"x": 1, "y": 1, "w": 1, "h": 1}, "pivot": {"x": 0, "y": 0}},
			{"frame": 3, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}}]},
		{"name": "Pivot", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 0, "w": 2, "h": 2}, "pivot": {"x": 1, "y": 2}}]}]`))
	for frame, want := range []bool{false, true, true, false} {
		key, ok := s.Slice("gun", frame)
		if ok != want || ok && key.Center != image.Rect(2, 2, 3, 3) || s.Frames[frame].Origin != geom.V(2, 2) {
			t.Errorf("frame %d: %+v, %v, origin %v", frame, key, ok, s.Frames[frame].Origin)
		}
	}
}

func TestNamesAndImages(t *testing.T) {
	s := parse(t, `{"textures": [{"image": "C:\\art\\one.png", "frames": [{"filename": "a", `+plain+`}, {"filename": "a", `+plain+`}]},
		{"image": "..\\two.png", "frames": [{`+plain+`}]}]}`)
	var got []string
	for _, f := range s.Frames {
		got = append(got, f.Name, f.Image)
	}
	if want := []string{"a", "one.png", "a 1", "one.png", "2", "../two.png"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestErrorsNameThePlaceAndCause(t *testing.T) {
	for text, want := range map[string]string{
		hash[:40]: "s.json:1:40: unexpected end",
		`{}`:      `s.json: no "frames"`,
		"{\"frames\": {\"a\":\n{\"frame\": {\"x\": \"1\"}}}}":               "s.json:2:",
		`{"frames": {"a": {}}}`:                                             `frame 0 ("a"): no "frame"`,
		`{"frames": [{"frame": {"w": -1}}]}`:                                "negative",
		`{"frames": [{` + plain + `, "duration": -5}]}`:                     "-5 ms",
		`{"frames": [{` + plain + `}], "animations": {"run": ["b"]}}`:       `"run": the sheet has no frame "b"`,
		fourFrames(`"frameTags": [{"name": "t", "to": 4}]`):                 `tag "t": frames 0 to 4`,
		fourFrames(`"frameTags": [{"name": "t", "direction": "sideways"}]`): `"sideways"`,
		`{"frames": [` + strings.Repeat(`{},`, sheet.MaxFrames) + `{}]}`:    "the limit is",
	} {
		if _, err := sheet.Parse("s.json", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(hash)
	f.Add(array)
	f.Add(fourFrames(`"frameTags": [{"name": "t", "from": 1, "to": 3, "direction": "pingpong", "repeat": "3"}],
		"slices": [{"keys": [{"frame": 1, "bounds": {"w": 1, "h": 1}, "pivot": {"x": 1}}]}]`))
	f.Add(export("hero %d.ase", 4, 5))
	f.Fuzz(func(t *testing.T, text string) {
		s, err := sheet.Parse("s.json", []byte(text))
		if err != nil {
			return
		}
		for _, tag := range append(s.Tags, *s.Tag("")) {
			if frame, _ := tag.At(time.Hour); frame < 0 || frame >= len(s.Frames) {
				t.Errorf("tag %q shows frame %d of %d", tag.Name, frame, len(s.Frames))
			}
		}
	})
}

func ExampleTag_At() {
	s, _ := sheet.Parse("hero.json", []byte(`{
		"frames": [
			{"filename": "stand", "frame": {"x": 0, "y": 0, "w": 16, "h": 16}, "duration": 100},
			{"filename": "swing", "frame": {"x": 16, "y": 0, "w": 16, "h": 16}, "duration": 50}],
		"meta": {"frameTags": [{"name": "attack", "from": 0, "to": 1, "repeat": "1"}]}}`))
	for _, ms := range []time.Duration{0, 120, 150} {
		frame, done := s.Tag("attack").At(ms * time.Millisecond)
		fmt.Println(s.Frames[frame].Name, done)
	}
	// Output:
	// stand false
	// swing false
	// swing true
}

// usual is the duration of a frame for which the file gives none.
const usual = 100 * time.Millisecond
