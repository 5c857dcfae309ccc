package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/aseprite"
	"github.com/sortie/sortie/assets/flac"
	"github.com/sortie/sortie/assets/imagefile"
	"github.com/sortie/sortie/assets/ogg"
	"github.com/sortie/sortie/assets/wav"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/igxi"
	"github.com/sortie/sortie/internal/textfile"
)

// kindOther is the kind of a file that no loader reads.
const kindOther = "other"

// kind is a sort of file that check knows. The first kind that claims a file checks it.
type kind struct {
	name     string
	suffixes string              // of the file's name, separated by spaces
	claims   func(jsonKeys) bool // for a ".json" file; may be nil
	check    func(subject) (facts, error)
}

var kinds = []kind{
	{"save", ".save.json .save.xml", isSavedGame, checkScene},
	{"scene", ".scene.json .scene.xml", marked("entities", "version", "resources"), checkScene},
	{"prefab", ".prefab.json .prefab.xml", isPrefab, checkScene},
	{"theme", ".theme.json", nil, checkWith[ui.Theme](ui.Register)},
	{"sequence", ".sequence.json", nil, checkWith[sequence.Script](sequence.Register)},
	{"machine", ".machine.json", isMachine, checkWith[anim.Machine](anim.Register)},
	{"image", ".png .jpg .jpeg .jfif .gif .bmp .webp .tga .qoi .tif .tiff .psd .kra .ora .igxi", nil, checkImage},
	{"sound set", ".sound.json", nil, checkAs[assets.Sound]},
	{"sound", ".wav .wave .ogg .oga .opus .mp3 .flac", nil, checkSound},
	{"font", ".ttf .otf .ttc .otc .fnt .font.json", nil, checkAs[assets.Font]},
	{"language", ".lang.json", nil, checkLanguage},
	{"shader", ".kage .vert .frag", nil, checkShader},
	{"map", ".tmx .tmj .ldtk", marked("orientation", "layers", "tilesets"), checkAs[assets.TileMap]},
	{"tileset", ".tsx .tsj", marked("tilewidth", "tilecount"), checkAs[assets.Tileset]},
	{"template", ".tx .tj", nil, checkAs[assets.Template]},
	{"sheet", ".sheet.json .aseprite .ase", marked("frames", "meta"), checkSheet},
	{"sheet", "", marked("textures", "meta"), checkSheet},
	{"sprite", ".sprite.json", marked("texture", "region", "origin", "layer", "version"), checkAs[assets.Sprite]},
}

// jsonKeys are the keys at the top level of a file, in lower case.
type jsonKeys []string

// marked claims a file that has key, and either one of others or nothing else.
// One common key would also claim a game's own data.
func marked(key string, others ...string) func(jsonKeys) bool {
	return func(keys jsonKeys) bool {
		hasOther := slices.ContainsFunc(others, func(other string) bool { return slices.Contains(keys, other) })
		return slices.Contains(keys, key) && hasOther || len(keys) == 1 && keys[0] == key
	}
}

func isMachine(keys jsonKeys) bool {
	return slices.Contains(keys, "sheet") && slices.Contains(keys, "states")
}

// checkFile checks a file as the kind that its name or contents say it is. A
// file that was asked for by name must be of some kind.
func checkFile(s subject, askedFor bool) (report, error) {
	k, err := kindOf(s, askedFor)
	r := report{Kind: k.name}
	if err == nil && k.check != nil {
		r.facts, err = k.check(s)
	}
	// The manager is shared by the files that are checked side by side, and a warning starts with its file's name.
	for _, warning := range s.manager.Warnings() {
		if message := warning.Error(); strings.HasPrefix(message, s.file.Path+":") {
			r.warn(message)
		}
	}
	return r, err
}

func kindOf(s subject, askedFor bool) (kind, error) {
	name := s.file.Path
	k := kindByName(name)
	f, err := s.file.Open()
	if err != nil {
		return k, err
	}
	defer f.Close()
	switch {
	case k.check != nil:
		return k, nil
	case strings.EqualFold(path.Ext(name), ".json"):
		return kindOfJSON(s)
	case !askedFor:
		return k, nil
	case strings.EqualFold(path.Ext(name), ".ldtkl"):
		return k, fmt.Errorf("%s: an LDtk level is read with its project; name the .ldtk file", name)
	}
	head := make([]byte, imagefile.HeadSize)
	n, _ := io.ReadFull(f, head) // A short or unreadable file is of no kind.
	k = kindByHead(head[:n])
	if k.check == nil {
		return k, fmt.Errorf("%s: no loader reads this kind of file", name)
	}
	return k, nil
}

func kindByName(name string) kind {
	name = strings.ToLower(name)
	for _, k := range kinds {
		if slices.ContainsFunc(strings.Fields(k.suffixes), func(suffix string) bool { return strings.HasSuffix(name, suffix) }) {
			return k
		}
	}
	return kind{name: kindOther}
}

func kindByHead(head []byte) kind {
	if aseprite.Match(head) {
		return kindByName(".aseprite")
	}
	if imagefile.Match(head) || bytes.HasPrefix(head, []byte(igxi.Magic)) {
		return kindByName(".png")
	}
	if wav.Match(head) || ogg.Match(head) || flac.Match(head) || bytes.HasPrefix(head, []byte("ID3")) {
		return kindByName(".wav")
	}
	return kind{name: kindOther}
}

// kindOfJSON goes by the keys, and then by a folder of prefabs. Any other JSON is a game's own data, and only its syntax is checked.
func kindOfJSON(s subject) (kind, error) {
	plain := kind{name: "json"}
	data, err := s.manager.Files().ReadFile(s.file.Path)
	if err != nil {
		return plain, err
	}
	text, err := textfile.Decode(s.file.Path, data)
	if err != nil {
		return plain, err
	}
	var keys jsonKeys
	for _, key := range textfile.Keys(text) {
		keys = append(keys, strings.ToLower(key.Name))
	}
	for _, k := range kinds {
		if k.claims != nil && k.claims(keys) {
			return k, nil
		}
	}
	if strings.Contains("/"+strings.ToLower(s.file.Path), "/prefabs/") {
		return kindByName(".prefab.json"), nil
	}
	return plain, textfile.JSON(s.file.Path, text, new(json.RawMessage))
}
