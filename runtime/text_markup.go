package runtime

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/markup"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/internal/text"
)

// MarkupNames gives what tags such as [color=gold], [font=bold] and [icon=jump] stand for.
// The maps may change at any time, and text that uses a name follows.
type MarkupNames struct {
	Colors map[string]Color
	Fonts  map[string]FontID
	Icons  map[string]SpriteID
}

// EscapeMarkup returns markup that shows text as it is. The text can open no tag, and cannot change the direction of what is around it.
func EscapeMarkup(s string) string { return string(markup.AppendForeign(nil, s, true, false)) }

// PlainText returns markup without its tags, as [TextLayout.Text] does. An icon is U+FFFC.
func PlainText(s string) string { return markup.Strip(s) }

// CountGraphemes returns what [TextLayout.Len] would for text or, with isMarkup, for markup. It needs no font.
func CountGraphemes(s string, isMarkup bool) int {
	if isMarkup {
		s = markup.Strip(s)
	}
	return text.CountGraphemes(s)
}

const (
	// maxTagNumber is the greatest size, height or reach that a tag may give, in pixels.
	maxTagNumber = 4096
	// maxTagValues bounds the values of tags that a runtime remembers.
	maxTagValues = 4096
	// How far [wave] and [shake] move text if they do not say, in ems.
	defaultWave, defaultShake = 0.15, 0.06
)

// richText is text that has been cut into spans.
type richText struct {
	plain []byte
	spans []text.Span
	// looks has an element for each span.
	looks []spanLook
	// fonts is the memory of the spans' fonts.
	fonts []*assets.Font
	// named lists the values of tags that may come to mean something else.
	named []namedValue
}

// spanLook is how a span is drawn.
type spanLook struct {
	font        FontID
	size        float32
	color       driver.Color
	hasColor    bool
	icon        SpriteID
	wave, shake float32
	link        string
}

// tagValue is a tag, and what follows its equals sign.
type tagValue struct {
	tag  markup.Tag
	name string
}

// meaning is what the value of a [color], [font] or [icon] stands for.
type meaning struct {
	color    Color
	hasColor bool
	font     FontID
	icon     SpriteID
	iconSize geom.Vec
}

type namedValue struct {
	tagValue
	meaning
}

// markupReader turns markup into a richText.
type markupReader struct {
	// values holds a lasting copy of each value that has been seen, and what it means if no MarkupNames has it.
	values map[tagValue]namedValue
	look   spanLook
	// outer holds, for each tag, the looks from before it was opened. So tags of different kinds may overlap.
	outer [markup.TagCount][]spanLook
}

// readRichText fills r with source, whose tags count if the style says so. fonts are the style's.
func (g *graphics) readRichText(r *richText, source string, style *TextStyle, fonts []*assets.Font) {
	*r = richText{plain: r.plain[:0], spans: r.spans[:0], looks: r.looks[:0], fonts: append(r.fonts[:0], fonts...), named: r.named[:0]}
	reader := &g.markup
	reader.look = spanLook{size: style.Size}
	for tag := range reader.outer {
		reader.outer[tag] = reader.outer[tag][:0]
	}
	add := func(look spanLook, icon geom.Vec) {
		last := len(r.spans) - 1
		if last >= 0 && look == r.looks[last] && icon == (geom.Vec{}) && r.spans[last].Icon == icon {
			return
		}
		span := text.Span{Start: len(r.plain), Fonts: r.fonts[:len(fonts)], Size: look.size, Icon: icon}
		if look.font != 0 {
			// The style's fonts stand in for what the span's lacks.
			first := len(r.fonts)
			r.fonts = append(g.appendFont(r.fonts, look.font), fonts...)
			span.Fonts = r.fonts[first:]
		}
		r.spans = append(r.spans, span)
		r.looks = append(r.looks, look)
	}
	for source != "" {
		token, rest := markup.Token{Value: source}, ""
		if style.Markup {
			token, rest = markup.Next(source)
		}
		source = rest
		switch {
		case token.Tag == markup.Text:
			add(reader.look, geom.Vec{})
			r.plain = append(r.plain, token.Value...)
		case token.Tag == markup.Icon:
			look := reader.look
			var size geom.Vec
			look.icon, size = g.readIcon(r, token.Value, style)
			add(look, size)
			r.plain = utf8.AppendRune(r.plain, markup.IconRune)
		case token.Closes:
			reader.close(token.Tag)
		default:
			g.openTag(r, token, style)
		}
	}
}

func (g *graphics) openTag(r *richText, token markup.Token, style *TextStyle) {
	reader := &g.markup
	reader.outer[token.Tag] = append(reader.outer[token.Tag], reader.look)
	look := &reader.look
	value := tagValue{token.Tag, token.Value}
	switch token.Tag {
	case markup.Color:
		if found := g.useName(r, value, style.Names); found.hasColor {
			look.color = found.color.packed()
			look.hasColor = true
		}
	case markup.Font:
		look.font = g.useName(r, value, style.Names).font
	case markup.Size:
		if size := g.tagNumber(value, look.size); size > 0 {
			look.size = size
		}
	case markup.Wave:
		look.wave = g.tagNumber(value, defaultWave*look.size)
	case markup.Shake:
		look.shake = g.tagNumber(value, max(defaultShake*look.size, min(look.size/8, 1)))
	case markup.Link:
		look.link = g.rememberValue(value).name
	}
}

// close undoes the latest tag of a kind that is open, if there is one.
func (m *markupReader) close(tag markup.Tag) {
	last := len(m.outer[tag]) - 1
	if last < 0 {
		return
	}
	outer := m.outer[tag][last]
	m.outer[tag] = m.outer[tag][:last]
	switch tag {
	case markup.Color:
		m.look.color = outer.color
		m.look.hasColor = outer.hasColor
	case markup.Font:
		m.look.font = outer.font
	case markup.Size:
		m.look.size = outer.size
	case markup.Wave:
		m.look.wave = outer.wave
	case markup.Shake:
		m.look.shake = outer.shake
	case markup.Link:
		m.look.link = outer.link
	}
}

// readIcon reads "name" or "name height=12". An icon with no height has its sprite's size, scaled by any [size] round it.
func (g *graphics) readIcon(r *richText, value string, style *TextStyle) (SpriteID, geom.Vec) {
	name, height, _ := strings.Cut(value, " height=")
	found := g.useName(r, tagValue{markup.Icon, strings.TrimSpace(name)}, style.Names)
	natural := found.iconSize.Y * g.markup.look.size / style.Size
	if given := g.tagNumber(tagValue{markup.Icon, height}, natural); given > 0 {
		natural = given
	}
	return found.icon, found.iconSize.Scale(natural / found.iconSize.Y)
}

// tagNumber returns the number that a tag gives, or otherwise if it gives none.
func (g *graphics) tagNumber(value tagValue, otherwise float32) float32 {
	if value.name == "" {
		return otherwise
	}
	number, err := strconv.ParseFloat(value.name, 32)
	if err != nil || !(number >= 0 && number <= maxTagNumber) {
		g.warnOfTag(value, fmt.Errorf("write a number of pixels from 0 to %d", maxTagNumber))
		return otherwise
	}
	return float32(number)
}

func (g *graphics) warnOfTag(value tagValue, err error) {
	message := fmt.Sprintf("cannot use %q in the markup [%v]: %v", value.name, value.tag, err)
	g.log.once(message, message)
}

// useName returns what a value means, and notes that r depends on it.
func (g *graphics) useName(r *richText, value tagValue, names *MarkupNames) meaning {
	if value.tag == markup.Color && strings.HasPrefix(value.name, "#") {
		return g.meaningOf(value, nil)
	}
	for i := range r.named {
		if r.named[i].tagValue == value {
			return r.named[i].meaning
		}
	}
	found := g.meaningOf(value, names)
	// The name lies in the layout's own copy of its source, and so lasts as long as r.
	r.named = append(r.named, namedValue{value, found})
	return found
}

// namesHold reports whether every name in r still means what it did.
func (g *graphics) namesHold(r *richText, names *MarkupNames) bool {
	for i := range r.named {
		if g.meaningOf(r.named[i].tagValue, names) != r.named[i].meaning {
			return false
		}
	}
	return true
}

func (g *graphics) meaningOf(value tagValue, names *MarkupNames) meaning {
	found, named := names.find(value)
	if !named {
		found = g.rememberValue(value).meaning
	}
	if value.tag == markup.Icon {
		found.iconSize = g.iconRecord(found.icon).frame
	}
	return found
}

// iconRecord returns the placeholder, without a warning, for no sprite.
func (g *graphics) iconRecord(id SpriteID) *spriteRecord {
	if id == 0 {
		return &g.missing
	}
	return g.recordToDraw(id)
}

func (n *MarkupNames) find(value tagValue) (found meaning, ok bool) {
	if n == nil {
		return meaning{}, false
	}
	switch value.tag {
	case markup.Color:
		found.color, ok = n.Colors[value.name]
		found.hasColor = ok
	case markup.Font:
		found.font, ok = n.Fonts[value.name]
	case markup.Icon:
		found.icon, ok = n.Icons[value.name]
	}
	return found, ok
}

// rememberValue returns a value as it stands by itself: a colour in hexadecimal, or the name of a file, which it loads.
func (g *graphics) rememberValue(value tagValue) namedValue {
	reader := &g.markup
	known, ok := reader.values[value]
	if ok && isLoaded(g.manager, known.font) && isLoaded(g.manager, known.icon) {
		return known
	}
	known = namedValue{tagValue: tagValue{value.tag, strings.Clone(value.name)}}
	var err error
	switch value.tag {
	case markup.Color:
		err = known.color.UnmarshalText([]byte(known.name))
		known.hasColor = err == nil
	case markup.Font:
		known.font, err = assets.Load[assets.Font](g.loaders.withFonts(g.manager), known.name)
	case markup.Icon:
		known.icon, err = assets.Load[assets.Sprite](g.manager, known.name)
	}
	if err != nil {
		g.warnOfTag(value, fmt.Errorf("it is not in the style's Names, and %w", err))
	}
	if reader.values == nil || len(reader.values) == maxTagValues {
		reader.values = map[tagValue]namedValue{}
	}
	reader.values[known.tagValue] = known
	return known
}

// isLoaded is false for a resource that has been unloaded, and true for none.
func isLoaded[T any](manager *assets.Manager, id assets.ID[T]) bool {
	_, ok := assets.Get(manager, id)
	return ok || id == 0
}
