package assets_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/sortie/sortie/assets"
)

// collectionOf joins fonts into a TTC file.
func collectionOf(fonts ...[]byte) []byte {
	order := binary.BigEndian
	file := order.AppendUint32([]byte("ttcf\x00\x01\x00\x00"), uint32(len(fonts)))
	file = append(file, make([]byte, 4*len(fonts))...)
	for i, font := range fonts {
		start := len(file)
		order.PutUint32(file[12+4*i:], uint32(start))
		file = append(file, font...)
		for table := range int(order.Uint16(font[4:])) {
			offset := file[start+12+16*table+8:]
			order.PutUint32(offset, order.Uint32(offset)+uint32(start))
		}
	}
	return file
}

func TestFontsLoadFromFilesAndCollections(t *testing.T) {
	m := assets.NewManager(fstest.MapFS{"go.ttf": {Data: goregular.TTF}, "two.ttc": {Data: collectionOf(goregular.TTF, gomono.TTF)}})
	for name, family := range map[string]string{"go.ttf": "Go", "two.ttc": "Go", "two.ttc#0": "Go", "two.ttc#1": "Go Mono"} {
		id, err := assets.Load[assets.Font](m, name)
		if font, _ := assets.Get(m, id); err != nil || font.Family() != family {
			t.Errorf("%s is not %s: %v", name, family, err)
		}
	}
	if _, err := assets.Load[assets.Font](m, "two.ttc#2"); err == nil {
		t.Error("loaded a third font")
	}
}

func TestBadFontsAreRefusedWithTheCause(t *testing.T) {
	huge := slices.Clone(goregular.TTF)
	binary.BigEndian.PutUint32(huge[12+12:], 1<<31)
	for want, data := range map[string][]byte{
		"only 0 bytes":          nil,
		`starts with "<htm"`:    []byte("<html>not found</html>"),
		"WOFF":                  []byte("wOF2 and so forth"),
		"list of tables":        goregular.TTF[:40],
		"but the file has only": goregular.TTF[:len(goregular.TTF)/2],
		"ends at byte 21":       huge,
		"only bitmaps":          []byte(strings.Replace(string(goregular.TTF), "glyf", "EBDT", 1)),
	} {
		if _, err := assets.ParseFont(data, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
