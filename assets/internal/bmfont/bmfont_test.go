package bmfont

import (
	"encoding/binary"
	"image"
	"reflect"
	"strings"
	"testing"
)

const asText = `info face="Two words" size=-12 bold=0 padding=0,0,0,0
common lineHeight=14 base=11 scaleW=32 scaleH=32 pages=1
page id=0 file="art\page one.png"
chars count=1
char id=34   letter=""" x=1 y=2	width=3 height=4 xoffset=-1 yoffset=5 xadvance=6.2 page=0 chnl=15
kerning first=34 second=34 amount=-2
`

const asXML = `<?xml version="1.0" encoding="windows-1252"?>
<font><info face="Two words" size="12"/><common lineHeight="14" base="11"/>
<pages><page id="0" file="art/page one.png"/></pages>
<chars><char id="34" x="1" y="2" width="3" height="4" xoffset="-1" yoffset="5" xadvance="6" page="0" chnl="15"/></chars>
<kernings><kerning first="34" second="34" amount="-2"/></kernings></font>`

func asBinary() string {
	file := []byte("BMF\x03")
	for i, block := range []string{
		"\xf4\xff" + strings.Repeat("\x00", 12) + "Two words\x00",
		"\x0e\x00\x0b\x00" + strings.Repeat("\x00", 11),
		"art/page one.png\x00",
		"\x22\x00\x00\x00\x01\x00\x02\x00\x03\x00\x04\x00\xff\xff\x05\x00\x06\x00\x00\x0f",
		"\x22\x00\x00\x00\x22\x00\x00\x00\xfe\xff",
	} {
		file = binary.LittleEndian.AppendUint32(append(file, byte(i+1)), uint32(len(block)))
		file = append(file, block...)
	}
	return string(file)
}

func TestEveryFormGivesTheSameFont(t *testing.T) {
	want := &Font{
		Name: "Two words", Size: 12, LineHeight: 14, Base: 11, Pages: []string{"art/page one.png"},
		Chars:    []Char{{Rune: '"', Area: image.Rect(1, 2, 4, 6), Offset: image.Pt(-1, 5), Advance: 6, Channel: 15}},
		Kernings: []Kerning{{'"', '"', -2}},
	}
	for _, file := range []string{asText, asXML, asBinary(), "\ufeff" + strings.ReplaceAll(asText, "\n", "\r\n"), strings.ReplaceAll(asText, "\n", "\r")} {
		if got, err := Parse("a.fnt", []byte(file)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%.30q: got %+v, %v", file, got, err)
		}
	}
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	for want, file := range map[string]string{
		`a.fnt:5:1: char x="one": want a number`: strings.Replace(asText, "x=1 ", "x=one ", 1),
		"a.fnt:3:1: page 9999":                   strings.Replace(asText, "id=0", "id=9999", 1),
		"which names no file":                    strings.Replace(asText, "page=0", "page=1", 1),
		"the limit of each is 1024":              strings.Replace(asText, "-12", "5000", 1),
		"has no characters":                      strings.Replace(asText, "char id", "other id", 1),
		"not a BMFont":                           "hello",
		"a.fnt:5:":                               asXML[:len(asXML)-20],
		"ends inside the block at byte":          asBinary()[:60],
		"not of version 3":                       "BMF\x02",
	} {
		if _, err := Parse("a.fnt", []byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, file := range []string{asText, asXML, asBinary()} {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		font, err := Parse("a.fnt", data)
		if err == nil && (font.Size < 1 || font.Size > MaxSize || font.Pages[font.Chars[0].Page] == "") {
			t.Errorf("accepted %+v", font)
		}
	})
}
