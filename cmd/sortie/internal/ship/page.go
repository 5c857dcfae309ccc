package ship

import (
	"cmp"
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

const browser platform = "js/wasm"

// The files of a page whose names are the same in every version.
const (
	indexName    = "index.html"
	manifestName = "sortie.webmanifest"
	workerName   = "sortie-worker.js"
)

// hashedName matches the names that [hashed] gives to a page's other files.
var hashedName = regexp.MustCompile(`^(game|part\d+|icon\d+)-[0-9a-f]{16}\.(bin|png)$`)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed download.js
	downloadScript string
	//go:embed offline.js
	offlineScript string
	//go:embed loader.js
	loaderScript string
	//go:embed worker.js
	workerScript []byte
)

// PageSize is the bytes that a page downloads.
type PageSize struct {
	// First is what comes before the game starts, and Later what download.Later leaves until then.
	First, Later int
}

// download tells the loader of one compressed file.
type download struct {
	Name     string `json:"name"`
	Size     int    `json:"size"`
	Expanded int    `json:"expanded"`
}

// webPage is a page that is being put together.
type webPage struct {
	title string
	files []file
	size  PageSize
	// contents is the list of files that the loader reads.
	contents struct {
		Program download   `json:"program"`
		Parts   []download `json:"parts"`
		Icons   []string   `json:"icons"`
	}
}

// buildPage returns a page whose last file is index.html.
func buildPage(ctx context.Context, pkg, title string) (*webPage, error) {
	id, err := identify(ctx, pkg)
	if err != nil {
		return nil, err
	}
	p := &webPage{title: cmp.Or(title, id.title)}
	if err := p.addProgram(ctx, pkg); err != nil {
		return nil, err
	}
	if err := p.addManifest(id.icon); err != nil {
		return nil, err
	}
	p.addFirst(file{name: workerName, data: workerScript})
	return p, p.addIndex(ctx)
}

// addFirst adds a file that a browser may fetch before the game starts.
func (p *webPage) addFirst(f file) {
	p.files = append(p.files, f)
	p.size.First += len(f.data)
}

// hashed returns a file whose name ends in a hash of its bytes, so that no cache can hold another version under it.
func hashed(name string, data []byte) file {
	extension := path.Ext(name)
	return file{name: fmt.Sprintf("%s-%.8x%s", strings.TrimSuffix(name, extension), sha256.Sum256(data), extension), data: data}
}

// addProgram adds the program, its licences, and the parts that it leaves for later.
func (p *webPage) addProgram(ctx context.Context, pkg string) error {
	later, err := findLaterParts(ctx, pkg)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "sortie-later-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	parts, overlay, err := packParts(later, dir)
	if err != nil {
		return err
	}
	programs, licenses, err := buildForBrowser(ctx, []string{pkg}, overlay)
	if err != nil {
		return err
	}
	p.files = append(p.files, licenses)
	p.contents.Program, err = p.addDownload("game.bin", programs[0].data)
	if err != nil {
		return err
	}
	p.size.First += p.contents.Program.Size
	p.contents.Parts = make([]download, len(parts))
	for i, data := range parts {
		p.contents.Parts[i], err = p.addDownload(fmt.Sprintf("part%d.bin", i+1), data)
		if err != nil {
			return err
		}
		p.size.Later += p.contents.Parts[i].Size
	}
	return nil
}

// addDownload adds a file that the loader expands itself, so that a host needs no set-up.
func (p *webPage) addDownload(name string, data []byte) (download, error) {
	compressed, err := compress(data)
	f := hashed(name, compressed)
	p.files = append(p.files, f)
	return download{f.name, len(compressed), len(data)}, err
}

// addManifest adds what a browser needs to install the page.
func (p *webPage) addManifest(picture icon) error {
	type manifestIcon struct {
		Source string `json:"src"`
		Sizes  string `json:"sizes"`
		Type   string `json:"type"`
	}
	// With no "id", a game is known by its start_url, so each folder of a site is an app of its own.
	manifest := struct {
		Name       string         `json:"name"`
		Start      string         `json:"start_url"`
		Display    string         `json:"display"`
		Background string         `json:"background_color"`
		Theme      string         `json:"theme_color"`
		Icons      []manifestIcon `json:"icons"`
	}{Name: p.title, Start: indexName, Display: "fullscreen", Background: "#0b0d16", Theme: "#0b0d16"}
	for _, side := range [...]int{192, 512} {
		f := hashed(fmt.Sprintf("icon%d.png", side), picture.png(side))
		p.addFirst(f)
		p.contents.Icons = append(p.contents.Icons, f.name)
		manifest.Icons = append(manifest.Icons, manifestIcon{f.name, fmt.Sprintf("%dx%[1]d", side), "image/png"})
	}
	text, err := json.MarshalIndent(manifest, "", "\t")
	p.addFirst(file{name: manifestName, data: text})
	return err
}

// addIndex adds the page itself. It holds its scripts, so that a stale copy of it can still notice that it is one.
func (p *webPage) addIndex(ctx context.Context) error {
	root, err := browser.goRoot(ctx)
	if err != nil {
		return err
	}
	support, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	contents, err := json.Marshal(p.contents)
	if err != nil {
		return err
	}
	fill := func(version string) []byte {
		return []byte(strings.NewReplacer(
			"{title}", html.EscapeString(p.title),
			"{icon}", p.contents.Icons[0],
			"{contents}", html.EscapeString(string(contents)),
			"{version}", version,
			"{support}", string(support),
			"{loader}", downloadScript+offlineScript+loaderScript,
		).Replace(pageTemplate))
	}
	version := fmt.Sprintf("%.8x", sha256.Sum256(fill("")))
	p.addFirst(file{name: indexName, data: fill(version)})
	return nil
}
