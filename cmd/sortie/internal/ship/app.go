package ship

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/xml"
	"fmt"
	"path"
	"slices"
	"strings"
)

// resourcesFolder is where a macOS app keeps all that is not code. Signing fails if data lies beside the program.
const resourcesFolder = "Contents/Resources"

// appName returns the name of a game's bundle, which the Finder shows.
func (id identity) appName() string {
	name := strings.NewReplacer("/", "-", `\`, "-", ":", " -").Replace(id.title)
	return cmp.Or(strings.TrimLeft(name, ". "), id.name) + ".app"
}

// macApp returns the files of a bundle that holds a game and its data, and a link by which a terminal starts the game.
func macApp(id identity, program file, data []file) []file {
	app := id.appName()
	inside := path.Join(app, "Contents/MacOS", program.name)
	iconFile := id.name + ".icns"
	files := []file{
		{name: inside, data: program.data, executable: true},
		{name: program.name, link: inside},
		{name: path.Join(app, "Contents/Info.plist"), data: propertyList(id, iconFile)},
		{name: path.Join(app, resourcesFolder, iconFile), data: id.icon.icns()},
	}
	for _, f := range data {
		f.name = path.Join(app, resourcesFolder, f.name)
		files = append(files, f)
	}
	return files
}

// linksInto returns links that stand for the data of a bundle, so that people and tools find it beside the bundle too.
func linksInto(app string, data []file) []file {
	var links []file
	for _, f := range data {
		top, _, _ := strings.Cut(f.name, "/")
		if !slices.ContainsFunc(links, func(link file) bool { return link.name == top }) {
			links = append(links, file{name: top, link: path.Join(app, resourcesFolder, top)})
		}
	}
	return links
}

func propertyList(id identity, iconFile string) []byte {
	out := bytes.NewBufferString(xml.Header)
	out.WriteString(`<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">` + "\n")
	out.WriteString("<plist version=\"1.0\">\n<dict>\n")
	for _, entry := range []struct{ key, value string }{
		{"CFBundleDisplayName", id.title},
		{"CFBundleExecutable", id.name},
		{"CFBundleIconFile", iconFile},
		{"CFBundleIdentifier", id.reverseDNS()},
		{"CFBundleInfoDictionaryVersion", "6.0"},
		{"CFBundleName", id.title},
		{"CFBundlePackageType", "APPL"},
		{"CFBundleShortVersionString", id.numericVersion()},
		{"CFBundleVersion", id.numericVersion()},
		{"LSApplicationCategoryType", "public.app-category.games"},
	} {
		fmt.Fprintf(out, "\t<key>%s</key>\n\t<string>", entry.key)
		_ = xml.EscapeText(out, []byte(entry.value)) // A buffer takes every write.
		out.WriteString("</string>\n")
	}
	out.WriteString("\t<key>NSHighResolutionCapable</key>\n\t<true/>\n</dict>\n</plist>\n")
	return out.Bytes()
}

// icns returns the icon in Apple's format: one chunk that holds a chunk with a PNG file for each size.
func (i icon) icns() []byte {
	var pictures []byte
	for _, size := range []struct {
		kind string
		side int
	}{
		{"ic07", 128}, {"ic08", 256}, {"ic09", 512},
		// These are for displays with two pixels to the point.
		{"ic11", 32}, {"ic12", 64}, {"ic13", 256}, {"ic14", 512}, {"ic10", 1024},
	} {
		pictures = append(pictures, icnsChunk(size.kind, i.png(size.side))...)
	}
	return icnsChunk("icns", pictures)
}

// icnsChunk returns four letters, the length of the whole chunk, and the data.
func icnsChunk(kind string, data []byte) []byte {
	const headerSize = 8
	header := binary.BigEndian.AppendUint32([]byte(kind), uint32(headerSize+len(data)))
	return append(header, data...)
}
