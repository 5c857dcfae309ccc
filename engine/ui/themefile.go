package ui

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/internal/spelling"
	"github.com/sortie/sortie/internal/textfile"
	"github.com/sortie/sortie/runtime"
)

const (
	// themeVersion is the newest version of the format of a .theme.json file.
	themeVersion = 1
	// maxThemeSize is the most bytes of text in one.
	maxThemeSize = 1 << 20
	// maxLength is the most pixels that a theme may give any size.
	maxLength = 4096
)

// Register lets m load a [Theme]. [LoadTheme] calls it.
func Register(m *assets.Manager) { assets.Register(m.Loaders(), loadTheme) }

// LoadTheme loads a .theme.json file, with the art, fonts and sounds that it names. When any
// of them is reloaded, a UI that has the theme takes all of it afresh, except for Paint.
func LoadTheme(m *assets.Manager, name string) (Theme, error) {
	Register(m)
	id, err := assets.Load[Theme](m, name)
	if err != nil {
		return Theme{}, err
	}
	theme := Theme{file: id}
	theme.refresh(m)
	return theme, nil
}

// refresh takes up the theme's file, if that has been loaded since the last call.
func (t *Theme) refresh(m *assets.Manager) {
	loaded, ok := assets.Get(m, t.file)
	if !ok || loaded == t.loaded {
		return
	}
	fresh := *loaded
	fresh.file = t.file
	fresh.loaded = loaded
	fresh.Paint = t.Paint
	*t = fresh
}

// themeFile is a .theme.json file. The names in it are relative to it.
type themeFile struct {
	Version    int                  `json:"version"`
	Font       string               `json:"font"`
	TextSize   float32              `json:"textSize"`
	TextDrop   float32              `json:"textDrop"`
	RowHeight  float32              `json:"rowHeight"`
	Gap        float32              `json:"gap"`
	Padding    float32              `json:"padding"`
	Border     float32              `json:"border"`
	LabelShare float32              `json:"labelShare"`
	Align      string               `json:"align"`
	Colors     map[string]string    `json:"colors"`
	Sounds     map[string]string    `json:"sounds"`
	Parts      map[string]partEntry `json:"parts"`
}

// partEntry holds a part's styles by the name of their state.
type partEntry map[string]styleEntry

type styleEntry struct {
	Art      string   `json:"art"`
	Border   []uint16 `json:"border"`
	Scale    float32  `json:"scale"`
	Tint     string   `json:"tint"`
	Fill     string   `json:"fill"`
	Outline  string   `json:"outline"`
	Text     string   `json:"text"`
	Font     string   `json:"font"`
	TextSize float32  `json:"textSize"`
	Sound    string   `json:"sound"`
}

// themeReader builds a theme, and keeps the first mistake in its file.
type themeReader struct {
	ctx  *assets.Context
	text []byte
	err  error
}

// keyPath is the keys that lead to a value of the file.
type keyPath []string

func (p keyPath) then(key string) keyPath { return append(slices.Clip(p), key) }

func loadTheme(ctx *assets.Context) (*Theme, error) {
	text, err := ctx.Text()
	if err != nil {
		return nil, err
	}
	if len(text) > maxThemeSize {
		return nil, fmt.Errorf("it has %d bytes of text, and a theme may have %d", len(text), maxThemeSize)
	}
	r := &themeReader{ctx: ctx, text: text}
	t := DefaultTheme(1)
	file := themeFile{
		TextSize: t.TextSize, RowHeight: t.RowHeight, Gap: t.Gap, Padding: t.Padding,
		Border: t.Border, LabelShare: t.LabelShare, Align: "start",
	}
	if err := ctx.VersionedJSON(&file, themeVersion); err != nil {
		return nil, err
	}
	r.readSizes(&t, &file)
	r.readPalette(&t, &file)
	t.Styles = r.readParts(file.Parts)
	if r.err != nil {
		return nil, r.err
	}
	return &t, nil
}

func (r *themeReader) readSizes(t *Theme, file *themeFile) {
	t.Font = acquire[assets.Font](r, keyPath{"font"}, file.Font)
	t.TextSize = r.number(keyPath{"textSize"}, file.TextSize, 1, maxLength)
	t.TextDrop = r.number(keyPath{"textDrop"}, file.TextDrop, -maxLength, maxLength)
	t.RowHeight = r.number(keyPath{"rowHeight"}, file.RowHeight, 1, maxLength)
	t.Gap = r.number(keyPath{"gap"}, file.Gap, 0, maxLength)
	t.Padding = r.number(keyPath{"padding"}, file.Padding, 0, maxLength)
	t.Border = r.number(keyPath{"border"}, file.Border, 0.1, maxLength)
	t.LabelShare = r.number(keyPath{"labelShare"}, file.LabelShare, 0, 1)
	aligns := map[string]runtime.Align{"start": runtime.AlignStart, "center": runtime.AlignCenter, "end": runtime.AlignEnd}
	t.Align, _ = lookUp(r, keyPath{"align"}, file.Align, aligns)
}

func (r *themeReader) readPalette(t *Theme, file *themeFile) {
	colors := map[string]*runtime.Color{
		"text": &t.Text, "focusText": &t.FocusText, "dim": &t.Dim, "shadow": &t.Shadow, "accent": &t.Accent,
		"panel": &t.Panel, "outline": &t.Outline, "button": &t.Button, "field": &t.Field, "hover": &t.Hover,
	}
	readNamed(r, keyPath{"colors"}, file.Colors, colors, func(at keyPath, text string, into *runtime.Color) {
		*into = r.color(at, text)
	})
	sounds := map[string]*runtime.SoundID{"focus": &t.Sounds.Focus, "press": &t.Sounds.Press, "back": &t.Sounds.Back}
	readNamed(r, keyPath{"sounds"}, file.Sounds, sounds, func(at keyPath, name string, into *runtime.SoundID) {
		*into = acquire[assets.Sound](r, at, name)
	})
}

func (r *themeReader) readParts(entries map[string]partEntry) *Styles {
	s := &Styles{}
	parts := map[string]*States{
		"panel": &s[PartPanel], "button": &s[PartButton], "row": &s[PartRow], "field": &s[PartField], "fill": &s[PartFill],
		"tab": &s[PartTab], "track": &s[PartTrack], "checkBox": &s[PartCheckBox], "switch": &s[PartSwitch], "slot": &s[PartSlot],
		"dialog": &s[PartDialog], "tooltip": &s[PartTooltip], "key": &s[PartKey], "padButton": &s[PartPadButton],
		"scrollBar": &s[PartScrollBar], "label": &s[PartLabel], "heading": &s[PartHeading], "note": &s[PartNote],
	}
	readNamed(r, keyPath{"parts"}, entries, parts, func(at keyPath, entry partEntry, part *States) {
		states := map[string]*Style{
			"normal": &part.Normal, "selected": &part.Selected, "hovered": &part.Hovered,
			"focused": &part.Focused, "pressed": &part.Pressed, "disabled": &part.Disabled,
		}
		readNamed(r, at, entry, states, func(at keyPath, entry styleEntry, into *Style) {
			*into = r.readStyle(at, &entry)
			if into.Sound != 0 && into != &part.Hovered && into != &part.Focused && into != &part.Pressed {
				r.fail(at.then("sound"), errors.New(`only "hovered", "focused" and "pressed" have a sound`))
			}
		})
	})
	return s
}

func (r *themeReader) readStyle(at keyPath, entry *styleEntry) Style {
	return Style{
		Art:      r.readArt(at, entry),
		Fill:     r.color(at.then("fill"), entry.Fill),
		Outline:  r.color(at.then("outline"), entry.Outline),
		Text:     r.color(at.then("text"), entry.Text),
		Font:     acquire[assets.Font](r, at.then("font"), entry.Font),
		TextSize: r.number(at.then("textSize"), entry.TextSize, 0, maxLength),
		Sound:    acquire[assets.Sound](r, at.then("sound"), entry.Sound),
	}
}

func (r *themeReader) readArt(at keyPath, entry *styleEntry) runtime.NineSlice {
	if entry.Art == "" {
		if entry.Border != nil || entry.Scale != 0 || entry.Tint != "" {
			r.fail(at, errors.New(`"border", "scale" and "tint" need an "art" beside them`))
		}
		return runtime.NineSlice{}
	}
	art, err := loadArt(r.ctx, entry.Art)
	if err != nil {
		r.fail(at.then("art"), err)
	}
	art.Scale = r.number(at.then("scale"), entry.Scale, 0, maxLength)
	if entry.Tint != "" {
		art.Tint = r.color(at.then("tint"), entry.Tint).Tint()
	}
	switch len(entry.Border) {
	case 0:
	case 4:
		art.Left, art.Top, art.Right, art.Bottom = entry.Border[0], entry.Border[1], entry.Border[2], entry.Border[3]
	default:
		r.fail(at.then("border"), errors.New("a border is four numbers: left, top, right and bottom"))
	}
	return art
}

// readNamed reads each entry of an object into the target of the same name.
func readNamed[Entry, Target any](r *themeReader, at keyPath, entries map[string]Entry, targets map[string]*Target, read func(keyPath, Entry, *Target)) {
	done := map[*Target]bool{}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		target, ok := lookUp(r, at.then(key), key, targets)
		if !ok {
			return
		}
		if done[target] {
			r.fail(at.then(key), fmt.Errorf("%q is repeated", key))
		}
		done[target] = true
		read(at.then(key), entries[key], target)
	}
}

// lookUp finds a name, in any letter case.
func lookUp[T any](r *themeReader, at keyPath, name string, known map[string]T) (value T, ok bool) {
	names := slices.Sorted(maps.Keys(known))
	for _, candidate := range names {
		if strings.EqualFold(candidate, name) {
			return known[candidate], true
		}
	}
	r.fail(at, fmt.Errorf("%q is not one of %s%s", name, strings.Join(names, ", "), spelling.Hint(name, names)))
	return value, false
}

// acquire loads a resource that the file names, or nothing if the name is empty.
func acquire[T any](r *themeReader, at keyPath, name string) assets.ID[T] {
	if name == "" || r.err != nil {
		return 0
	}
	id, _, err := assets.Acquire[T](r.ctx, r.ctx.Relative(name))
	if err != nil {
		r.fail(at, err)
	}
	return id
}

func (r *themeReader) number(at keyPath, value, low, high float32) float32 {
	if !(low <= value && value <= high) {
		r.fail(at, fmt.Errorf("%q is %v; give a number from %v to %v", at[len(at)-1], value, low, high))
	}
	return value
}

func (r *themeReader) color(at keyPath, text string) runtime.Color {
	var c runtime.Color
	if text == "" {
		return c
	}
	if err := c.UnmarshalText([]byte(text)); err != nil {
		r.fail(at, err)
	}
	return cmp.Or(c, Transparent)
}

// fail records a mistake, at the last key of the path that the file has.
func (r *themeReader) fail(at keyPath, cause error) {
	if r.err != nil {
		return
	}
	offset, _ := textfile.Locate(r.text, at...)
	r.err = textfile.At(r.ctx.Name(), r.text, offset, cause)
}
