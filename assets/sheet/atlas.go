package sheet

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"image"
	"math"
	"slices"
)

const (
	// pageSide is the largest side of a page, unless one frame is larger. Every backend takes a texture of this size.
	pageSide = 4096
	// border is how far the edges of a picture are repeated, so that filtering never reaches its neighbour.
	border = 1
)

// atlas packs the pictures of frames into pages.
type atlas struct {
	pieces []*piece
	known  map[pieceKey]*piece
}

// piece is a picture, and the frames that show it.
type piece struct {
	picture *image.NRGBA
	frames  []*Frame
	// at is where it goes in its page, with its border.
	at image.Point
}

type pieceKey struct {
	size   image.Point
	digest [sha256.Size]byte
}

func (p *piece) size() image.Point { return p.picture.Rect.Size().Add(image.Pt(2*border, 2*border)) }

// add notes a frame's picture, whose Rect is its place in the untrimmed frame.
func (a *atlas) add(frame *Frame, picture *image.NRGBA) {
	area := visibleArea(picture)
	if area.Empty() {
		return
	}
	// A clear margin makes the edges filter as they would in the whole frame.
	area = area.Inset(-1).Intersect(image.Rectangle{Max: frame.Size})
	trimmed := image.NewNRGBA(area)
	inside := area.Intersect(picture.Rect)
	for y := inside.Min.Y; y < inside.Max.Y; y++ {
		copy(trimmed.Pix[trimmed.PixOffset(inside.Min.X, y):], picture.Pix[picture.PixOffset(inside.Min.X, y):][:4*inside.Dx()])
	}
	frame.Offset = area.Min
	key := pieceKey{area.Size(), sha256.Sum256(trimmed.Pix)}
	if a.known == nil {
		a.known = map[pieceKey]*piece{}
	}
	if a.known[key] == nil {
		a.known[key] = &piece{picture: trimmed}
		a.pieces = append(a.pieces, a.known[key])
	}
	a.known[key].frames = append(a.known[key].frames, frame)
}

// visibleArea returns the bounds of the pixels that are not transparent.
func visibleArea(picture *image.NRGBA) image.Rectangle {
	var area image.Rectangle
	for y := range picture.Rect.Dy() {
		row := picture.Pix[y*picture.Stride:]
		left, right := 0, picture.Rect.Dx()
		for left < right && row[4*left+3] == 0 {
			left++
		}
		for left < right && row[4*right-1] == 0 {
			right--
		}
		area = area.Union(image.Rect(left, y, right, y+1))
	}
	return area.Add(picture.Rect.Min)
}

// pack sets the Image and Region of the frames, and returns the pages by name.
func (a *atlas) pack() map[string]*image.NRGBA {
	slices.SortStableFunc(a.pieces, func(p, q *piece) int { return cmp.Compare(q.size().Y, p.size().Y) })
	var total float64
	for _, p := range a.pieces {
		total += float64(p.size().X) * float64(p.size().Y)
	}
	width := int(min(math.Ceil(math.Sqrt(total)), pageSide))
	pages := map[string]*image.NRGBA{}
	for rest := a.pieces; len(rest) > 0; {
		count, area := shelve(rest, width)
		name := fmt.Sprintf("(page %d)", len(pages))
		pages[name] = image.NewNRGBA(area)
		for _, p := range rest[:count] {
			p.drawOn(pages[name], name)
		}
		rest = rest[count:]
	}
	return pages
}

// shelve places pieces, tallest first, in rows of a width. It returns how many fit on one page, and the area that they take.
func shelve(pieces []*piece, width int) (count int, area image.Rectangle) {
	var next image.Point
	for i, p := range pieces {
		if next.X+p.size().X > width {
			next = image.Pt(0, area.Max.Y)
		}
		if i > 0 && next.Y+p.size().Y > max(pageSide, area.Max.Y) {
			return i, area
		}
		p.at = next
		area = area.Union(image.Rectangle{Min: next, Max: next.Add(p.size())})
		next.X += p.size().X
	}
	return len(pieces), area
}

func (p *piece) drawOn(page *image.NRGBA, name string) {
	size := p.picture.Rect.Size()
	for y := range p.size().Y {
		src := p.picture.Pix[min(max(y-border, 0), size.Y-1)*p.picture.Stride:][:4*size.X]
		dst := page.Pix[page.PixOffset(p.at.X, p.at.Y+y):]
		copy(dst, src[:4])
		copy(dst[4:], src)
		copy(dst[4+len(src):], src[len(src)-4:])
	}
	corner := p.at.Add(image.Pt(border, border))
	for _, frame := range p.frames {
		frame.Image = name
		frame.Region = image.Rectangle{Min: corner, Max: corner.Add(size)}
	}
}
