package astc

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sortie/sortie/testrig/samples"
)

func TestFilesFromOtherEncodersDecodeAsInAstcenc(t *testing.T) {
	var textures []texture
	for _, side := range []int{4, 5, 8, 12} {
		x, _ := encodeWithAstcenc(t, testCard(61, 73), side)
		textures = append(textures, x)
	}
	for _, path := range samples.Files(t, "astc", "*.astc") {
		textures = append(textures, readTexture(t, path))
	}
	for _, x := range textures {
		x.checkAgainstAstcenc(t, false)
		x.checkAgainstAstcenc(t, true)
	}
}

// randomBlocks holds every mode once, then solid blocks, then legal blocks,
// which plain noise seldom hits.
func randomBlocks(f *footprint, random *rand.Rand) texture {
	const across, down = 64, 64
	data := make([]byte, across*down*blockBytes)
	var b block
	for i := range across * down {
		src := bits128{random.Uint64(), random.Uint64()}
		switch {
		case i < len(f.modes):
			src.lo = src.lo>>modeBits<<modeBits | uint64(i)
		case i < len(f.modes)+32:
			src.lo = solidHeader
		case i < len(f.modes)+96:
			src.lo = solidHeader ^ 1<<(i%64)
		case i < len(f.modes)+256:
			src.lo = src.lo&^0xFFF | solidHeader&0xFFF
		default:
			for !f.unpack(&b, src) {
				src = bits128{random.Uint64(), random.Uint64()}
			}
		}
		src.store(data[i*blockBytes:])
	}
	return texture{f.width, f.height, image.Pt(across*f.width-1, down*f.height-2), data}
}

func TestRandomBlocksDecodeAsInAstcenc(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range blockSizes {
		x := randomBlocks(blockSizes[i].forDecoding(), random)
		x.checkAgainstAstcenc(t, false)
		x.checkAgainstAstcenc(t, true)
	}
}

func TestIllegalBlockIsMagenta(t *testing.T) {
	got := texture{4, 4, image.Pt(4, 4), make([]byte, blockBytes)}.decode(t, false)
	if want := bytes.Repeat([]byte{255, 0, 255, 255}, 16); !bytes.Equal(got.Pix, want) {
		t.Errorf("got %v", got.Pix)
	}
}

func TestDecodeStaysInsideASubImage(t *testing.T) {
	whole := image.NewNRGBA(image.Rect(0, 0, 20, 20))
	part := image.Rect(3, 5, 12, 12)
	if err := Decode(whole.SubImage(part).(*image.NRGBA), make([]byte, 4*blockBytes), 6, 6, true); err != nil {
		t.Fatal(err)
	}
	for y := range 20 {
		for x := range 20 {
			if written := (whole.NRGBAAt(x, y) != color.NRGBA{}); written != image.Pt(x, y).In(part) {
				t.Fatalf("pixel %d,%d: written is %v", x, y, written)
			}
		}
	}
}

func TestBadInputNamesTheCause(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 5, 5))
	_, encodeErr := Encode(picture, 0, 4, Options{})
	for want, err := range map[string]error{
		"7x7 is not a block size":    Decode(picture, make([]byte, 16), 7, 7, false),
		"64 bytes of blocks, not 63": Decode(picture, make([]byte, 63), 4, 4, false),
		"0x4 is not a block size":    encodeErr,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzDecode checks that any block decodes, and that a legal one means the
// same after it is taken apart and put together again.
func FuzzDecode(f *testing.F) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range blockSizes {
		data := randomBlocks(blockSizes[i].forDecoding(), random).data
		for k := 1; k <= 20; k++ {
			src := loadBits(data[len(data)-k*blockBytes:])
			f.Add(src.lo, src.hi, uint8(i), k%2 == 0)
		}
	}
	f.Fuzz(func(t *testing.T, lo, hi uint64, size uint8, srgb bool) {
		shape := blockSizes[int(size)%len(blockSizes)].forDecoding()
		x := texture{shape.width, shape.height, image.Pt(shape.width, shape.height), make([]byte, blockBytes)}
		bits128{lo, hi}.store(x.data)
		want := x.decode(t, srgb)
		var b block
		if !shape.unpack(&b, bits128{lo, hi}) {
			return
		}
		alike := true
		for _, format := range b.formats[:b.subsets] {
			alike = alike && format == b.formats[0]
		}
		if b.subsets > 1 && alike && lo>>23&3 != 0 {
			return // pack spells equal formats the short way, which may change the level
		}
		shape.pack(&b).store(x.data)
		if got := x.decode(t, srgb); !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("%016x%016x was packed as %x", hi, lo, x.data)
		}
	})
}
