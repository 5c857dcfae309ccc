package text

import (
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/sortie/sortie/assets"
)

// maxSegments bounds the outlines that a face keeps.
const maxSegments = 1 << 16

// builtIn has no initializer, which would link the font and its parser into programs that draw no text.
var builtIn struct {
	once sync.Once
	font *assets.Font
}

func builtInFont() *assets.Font {
	builtIn.once.Do(func() {
		f, err := assets.ParseFont(goregular.TTF, 0)
		if err != nil {
			panic("text: the built-in font: " + err.Error())
		}
		builtIn.font = f
	})
	return builtIn.font
}

// face is a font with one Shaper's working state for it.
type face struct {
	id     uint32
	source *assets.Font
	font   *font.Face
	shaper *harfbuzz.Font
	buffer *harfbuzz.Buffer // one each, as it keeps plans for every font that it has seen
	plain  bool             // shaper has no layout tables
	perEm  float32          // 1 / units per em
	// padded holds the runes being shaped, between those of their context.
	padded []rune
	// known caches whether a bitmap font has a character, which is slow to find out.
	known    map[rune]bool
	hasASCII [utf8.RuneSelf]bool

	ascent, descent, gap, tab float32 // in ems, all positive

	outlines map[font.GID][]font.Segment
	segments int
}

func newFace(id uint32, source *assets.Font) *face {
	parsed := source.Tables()
	f := &face{
		id:       id,
		source:   source,
		font:     font.NewFace(parsed),
		buffer:   harfbuzz.NewBuffer(),
		perEm:    1 / float32(parsed.Upem()),
		ascent:   0.8,
		descent:  0.2,
		tab:      1,
		outlines: map[font.GID][]font.Segment{},
	}
	for r := range f.hasASCII {
		f.hasASCII[r] = f.lookUp(rune(r))
	}
	if source.BitmapSize() > 0 {
		f.known = map[rune]bool{}
	}
	f.shaper = harfbuzz.NewFont(f.font)
	if e, ok := f.font.FontHExtents(); ok && e.Ascender > 0 {
		f.ascent = e.Ascender * f.perEm
		f.descent = max(e.Descender, -e.Descender) * f.perEm // some editors get the sign wrong
		f.gap = max(e.LineGap, 0) * f.perEm
	}
	if space, ok := f.font.NominalGlyph(' '); ok && f.font.HorizontalAdvance(space) > 0 {
		f.tab = spacesPerTab * f.font.HorizontalAdvance(space) * f.perEm
	}
	return f
}

func (f *face) has(r rune) bool {
	if r < utf8.RuneSelf {
		return f.hasASCII[r]
	}
	found, ok := f.known[r]
	if !ok {
		found = f.lookUp(r)
		if f.known != nil && len(f.known) < maxSegments {
			f.known[r] = found
		}
	}
	return found
}

func (f *face) lookUp(r rune) bool {
	id, ok := f.font.NominalGlyph(r)
	return ok && id != 0
}

// isBlank reports whether a glyph draws nothing.
func (f *face) isBlank(id font.GID) bool {
	if f.source.BitmapSize() > 0 {
		// Exporters give a space a small, clear picture.
		picture := f.source.BitmapGlyph(id)
		return picture == nil || slices.Max(picture.Pix) == 0
	}
	return len(f.outline(id)) == 0 && !f.isColored(id)
}

// bitmapKerning returns the ems that a bitmap font adds between two glyphs. HarfBuzz kerns other fonts.
func (f *face) bitmapKerning(left, right font.GID) float32 {
	size := f.source.BitmapSize()
	if size == 0 {
		return 0
	}
	return float32(f.source.BitmapKerning(left, right)) / float32(size)
}

// softHyphen returns a hyphen that is hidden until a line breaks after it.
func (f *face) softHyphen(cluster int32) shaped {
	id, ok := f.font.NominalGlyph('-')
	if !ok {
		return shaped{cluster: cluster, flags: blank}
	}
	return shaped{face: f.id, id: uint16(id), cluster: cluster, flags: blank | softHyphen, x: f.font.HorizontalAdvance(id) * f.perEm}
}

// shape returns the glyphs for runes, in the face's buffer. HarfBuzz can panic
// on damaged layout tables; the font then goes on without them.
func (f *face) shape(runes []rune, around context, props harfbuzz.SegmentProperties) (b *harfbuzz.Buffer) {
	defer func() {
		if f.plain || recover() == nil {
			return
		}
		plain := *f.font.Font
		plain.GDEF = tables.GDEF{}
		plain.GSUB = font.GSUB{}
		plain.GPOS = font.GPOS{}
		plain.Morx, plain.Kern, plain.Kerx = nil, nil, nil
		f.plain = true
		f.shaper = harfbuzz.NewFont(font.NewFace(&plain))
		f.buffer = harfbuzz.NewBuffer()
		b = f.shape(runes, around, props)
	}()
	b = f.buffer
	b.Clear()
	f.padded = f.padded[:0]
	if around.before != 0 {
		f.padded = append(f.padded, around.before)
	}
	first := len(f.padded)
	f.padded = append(f.padded, runes...)
	if around.after != 0 {
		f.padded = append(f.padded, around.after)
	}
	b.AddRunes(f.padded, first, len(runes))
	b.Props = props
	b.Shape(f.shaper, nil)
	for i := range b.Info {
		b.Info[i].Cluster -= first
	}
	return b
}

// outline returns a glyph's contours in font units, with y upwards.
func (f *face) outline(id font.GID) []font.Segment {
	segments, ok := f.outlines[id]
	if ok {
		return segments
	}
	if f.segments > maxSegments {
		clear(f.outlines)
		f.segments = 0
	}
	segments = f.readOutline(id)
	f.outlines[id] = segments
	f.segments += len(segments) + 1
	return segments
}

// readOutline returns nothing for a damaged glyph, on which the library may panic.
func (f *face) readOutline(id font.GID) []font.Segment {
	defer func() { _ = recover() }()
	if outline, ok := f.source.VariableOutline(id); ok {
		return outline
	}
	outline, _ := f.font.GlyphDataOutline(id)
	return outline.Segments
}

func (s *Shaper) faceOf(f *assets.Font) *face {
	found := s.faces[f.Tables()]
	if found == nil {
		s.lastID++
		found = newFace(s.lastID, f)
		s.faces[f.Tables()] = found
		s.byID[found.id] = found
	}
	return found
}

// useFonts makes fonts the chain in which characters are looked up.
func (s *Shaper) useFonts(fonts []*assets.Font) {
	if len(s.chain) > 0 && slices.EqualFunc(fonts, s.chain, func(a *assets.Font, b *face) bool {
		return a != nil && a.Tables() == b.font.Font
	}) {
		return
	}
	s.chain = s.appendChain(s.chain[:0], fonts)
}

// appendChain appends the faces of fonts, or the built-in one if there are none.
func (s *Shaper) appendChain(chain []*face, fonts []*assets.Font) []*face {
	start := len(chain)
	for _, f := range fonts {
		if f != nil && f.Tables() != nil {
			chain = append(chain, s.faceOf(f))
		}
	}
	if len(chain) == start {
		chain = append(chain, s.builtIn())
	}
	return chain
}

func (s *Shaper) builtIn() *face {
	if s.lastResort == nil {
		s.lastResort = s.faceOf(builtInFont())
	}
	return s.lastResort
}

// faceFor returns the face that draws a grapheme: the first that has its first rune or, for
// its missing-glyph box, the first of all. An emoji comes from a coloured font if one has it.
func (s *Shaper) faceFor(chain []*face, grapheme []rune) *face {
	r := grapheme[0]
	if grapheme[len(grapheme)-1] >= utf8.RuneSelf && isEmoji(grapheme) {
		for _, f := range chain {
			if f.source.IsColored() && f.has(r) {
				return f
			}
		}
	}
	for i, f := range chain {
		// A font of emoji has digits and a space only as parts of its pictures.
		onlyForEmoji := i > 0 && r < utf8.RuneSelf && f.source.IsColored()
		if !onlyForEmoji && f.has(r) {
			return f
		}
	}
	if f := s.builtIn(); f.has(r) {
		return f
	}
	return chain[0]
}

// Forget frees what the Shaper holds for f. The keys of its glyphs then
// rasterise as blanks, and using f again gives new keys.
func (s *Shaper) Forget(f *assets.Font) {
	if f == nil {
		return
	}
	if found := s.faces[f.Tables()]; found != nil {
		delete(s.faces, f.Tables())
		delete(s.byID, found.id)
		s.chain = nil
	}
}
