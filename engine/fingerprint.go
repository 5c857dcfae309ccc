package engine

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets/aseprite"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/internal/textfile"
)

// The sizes of a fingerprint, and of one in a replay of version 1.
const (
	fingerprintBytes       = 10
	formerFingerprintBytes = 8
)

// presentationExtensions are those of the files that are only seen or heard.
const presentationExtensions = `
	.png .jpg .jpeg .gif .bmp .webp .tif .tiff .tga .qoi .igxi .dds .astc .ico .psd .xcf .kra .ora
	.wav .flac .ogg .oga .opus .mp3
	.ttf .otf .ttc .otc .woff .woff2 .fnt
	.kage .glsl .vert .frag
	.md`

// presentationSuffixes end the names of translations, lists of fonts, sets of sounds and themes.
var presentationSuffixes = []string{".lang.json", ".font.json", ".sound.json", ".theme.json"}

// Fingerprint returns a short hash of the files that a simulation reads, to identify a game's data
// in a replay or online. It leaves out pictures, sounds, fonts, shaders, translations and hidden
// files, so that new art spoils no replay, and it ignores how a text file is encoded and its lines end.
//
// If the simulation reads such files, as it might a height map, name them in also: patterns for [path.Match].
func Fingerprint(files fs.FS, also ...string) (string, error) {
	for _, pattern := range also {
		if _, err := path.Match(pattern, ""); err != nil {
			panic(fmt.Sprintf("engine: Fingerprint: %q is not a pattern such as maps/*.png", pattern))
		}
	}
	hash := sha256.New()
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && vfs.IsHidden(name)
		switch {
		case hidden && entry != nil && entry.IsDir():
			return fs.SkipDir
		case hidden:
			return nil
		case err != nil || entry.IsDir() || !simulationReads(name, also):
			return err
		}
		contents, err := fs.ReadFile(files, name)
		if !matchesAny(name, also) {
			contents = aseprite.WithoutArt(contents)
		}
		if text, notText := textfile.Decode(name, contents); notText == nil {
			contents = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		}
		hash.Write(binary.AppendUvarint(append([]byte(name), 0), uint64(len(contents))))
		hash.Write(contents)
		return err
	})
	return hex.EncodeToString(hash.Sum(nil)[:fingerprintBytes]), err
}

func matchesAny(name string, patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, name)
		return matched
	})
}

func simulationReads(name string, also []string) bool {
	if matchesAny(name, also) {
		return true
	}
	name = strings.ToLower(name)
	hasSuffix := func(suffix string) bool { return strings.HasSuffix(name, suffix) }
	return !slices.Contains(strings.Fields(presentationExtensions), path.Ext(name)) && !slices.ContainsFunc(presentationSuffixes, hasSuffix)
}

// isFormerFingerprint reports whether recorded is a fingerprint from a replay of version 1, and
// present is one of today's. The old kind covered every file, so the two cannot be compared.
func isFormerFingerprint(recorded, present string) bool {
	return isHash(recorded, formerFingerprintBytes) && isHash(present, fingerprintBytes)
}

func isHash(text string, size int) bool {
	hash, err := hex.DecodeString(text)
	return err == nil && len(hash) == size
}
