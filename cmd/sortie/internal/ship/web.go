package ship

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"html"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/sortie/sortie/assets/vfs"
)

const browser platform = "js/wasm"

var (
	//go:embed page.html
	page string
	//go:embed loader.js
	loader []byte
)

// Web writes a page that runs a main package into dir, and returns the size of
// the program's download. An empty title is the program's name.
func Web(ctx context.Context, pkg, title, dir string) (size int, err error) {
	if err := checkSite(dir); err != nil {
		return 0, err
	}
	files, size, err := buildPage(ctx, pkg, title)
	if err != nil {
		return 0, err
	}
	for _, f := range files {
		if err := f.save(dir); err != nil {
			return 0, err
		}
	}
	return size, nil
}

// WebZip is [Web] into one zip archive with index.html at its top, which is what itch.io takes.
func WebZip(ctx context.Context, pkg, title, name string) (size int, err error) {
	if err := checkSiteZip(name); err != nil {
		return 0, err
	}
	files, size, err := buildPage(ctx, pkg, title)
	if err != nil {
		return 0, err
	}
	var archive bytes.Buffer
	if err := writeZip(&archive, "", files); err != nil {
		return 0, err
	}
	return size, file{name: filepath.Base(name), data: archive.Bytes()}.save(filepath.Dir(name))
}

// buildPage returns the page's files, with index.html last, and the size of the program's download.
func buildPage(ctx context.Context, pkg, title string) (files []file, size int, err error) {
	programs, licenses, err := buildForBrowser(ctx, []string{pkg})
	if err != nil {
		return nil, 0, err
	}
	if len(programs) != 1 {
		return nil, 0, fmt.Errorf("%s is %d programs, and a page runs one", pkg, len(programs))
	}
	root, err := browser.goRoot(ctx)
	if err != nil {
		return nil, 0, err
	}
	support, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, 0, err
	}
	// The loader expands the program itself, so that a host needs no set-up.
	program, err := compress(programs[0].data)
	if err != nil {
		return nil, 0, err
	}
	index := strings.NewReplacer(
		"{title}", html.EscapeString(cmp.Or(title, programs[0].name)),
		"{size}", strconv.Itoa(len(program)),
		"{expanded}", strconv.Itoa(len(programs[0].data)),
		"{version}", fmt.Sprintf("%.8x", sha256.Sum256(bytes.Join([][]byte{program, support, loader}, nil))),
	).Replace(page)
	return []file{
		{name: "game.bin", data: program},
		{name: "wasm_exec.js", data: support},
		{name: "loader.js", data: loader},
		licenses,
		{name: "index.html", data: []byte(index)},
	}, len(program), nil
}

// pageFiles returns the names of the files that [Web] writes.
func pageFiles() []string {
	return []string{"index.html", "game.bin", "wasm_exec.js", "loader.js", licensesName}
}

// holdsOurPage reports whether the index.html in dir was written by [Web], of any release.
func holdsOurPage(dir string) bool {
	return hasOurPage(os.DirFS(dir))
}

func hasOurPage(files fs.FS) bool {
	index, _ := fs.ReadFile(files, "index.html") // One that cannot be read is not known to be ours.
	return bytes.Contains(index, []byte(`data-program="game.bin?v=`))
}

// checkSite makes sure that the page can be written into dir, and would replace only an earlier page.
func checkSite(dir string) error {
	isOurs := holdsOurPage(dir)
	guard := vfs.Guard{MakesFolders: true}
	for _, name := range pageFiles() {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err == nil && !isOurs {
			return fmt.Errorf("the page %w %s, which is not part of a page that sortie wrote; choose another folder, or remove the file", vfs.ErrOverwrite, path)
		}
		guard.Writes("the page's file", path)
	}
	return guard.Check()
}

// checkSiteZip makes sure that an archive can be written, and would replace only that of an earlier page.
func checkSiteZip(name string) error {
	if _, err := os.Lstat(name); err == nil && !zipHoldsOurPage(name) {
		return fmt.Errorf("the archive %w %s, which is not a page that sortie wrote; choose another name, or remove it", vfs.ErrOverwrite, name)
	}
	guard := vfs.Guard{MakesFolders: true}
	guard.Writes("the archive", name)
	return guard.Check()
}

func zipHoldsOurPage(name string) bool {
	archive, err := zip.OpenReader(name)
	if err != nil {
		return false
	}
	defer archive.Close()
	return hasOurPage(archive)
}
