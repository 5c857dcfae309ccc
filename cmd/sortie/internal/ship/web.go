package ship

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/sortie/sortie/assets/vfs"
)

// Web writes a page that runs a main package into dir, and removes the files of
// the page that was there. An empty title is the one that the package gives itself.
func Web(ctx context.Context, pkg, title, dir string) (PageSize, error) {
	if err := checkSite(dir); err != nil {
		return PageSize{}, err
	}
	old, err := listPage(dir)
	if err != nil {
		return PageSize{}, err
	}
	page, err := buildPage(ctx, pkg, title)
	if err != nil {
		return PageSize{}, err
	}
	// index.html comes last, and the old files go after it, so that a server of this folder always has a whole version.
	for _, f := range page.files {
		if err := f.save(dir); err != nil {
			return PageSize{}, err
		}
		old = slices.DeleteFunc(old, func(name string) bool { return name == f.name })
	}
	for _, name := range old {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			return PageSize{}, err
		}
	}
	return page.size, nil
}

// WebZip is [Web] into one zip archive with index.html at its top, which is what itch.io takes.
func WebZip(ctx context.Context, pkg, title, name string) (PageSize, error) {
	if err := checkSiteZip(name); err != nil {
		return PageSize{}, err
	}
	page, err := buildPage(ctx, pkg, title)
	if err != nil {
		return PageSize{}, err
	}
	var archive bytes.Buffer
	if err := writeZip(&archive, "", page.files); err != nil {
		return PageSize{}, err
	}
	return page.size, file{name: filepath.Base(name), data: archive.Bytes()}.save(filepath.Dir(name))
}

// These are in the index.html that [Web] writes, and in that of its first layout, whose files had fixed names.
const (
	pageMark      = `<body data-sortie-version="`
	firstPageMark = `data-program="game.bin?v=`
)

// fixedNames returns the files of a page that have no hash in their names.
func fixedNames() []string { return []string{indexName, manifestName, workerName, licensesName} }

// isPageFile reports whether a file of dir is part of a page that [Web] wrote there, in any release.
func isPageFile(dir, name string) bool {
	switch {
	case slices.Contains(fixedNames(), name), hashedName.MatchString(name):
		return hasOurPage(os.DirFS(dir))
	case slices.Contains([]string{"game.bin", "wasm_exec.js", "loader.js"}, name):
		return indexHas(os.DirFS(dir), firstPageMark)
	}
	return false
}

// listPage returns the names of the files of the page in dir, if there is one.
func listPage(dir string) (names []string, err error) {
	if !hasOurPage(os.DirFS(dir)) {
		return nil, nil
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if !entry.IsDir() && isPageFile(dir, entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

func hasOurPage(files fs.FS) bool {
	return indexHas(files, pageMark) || indexHas(files, firstPageMark)
}

func indexHas(files fs.FS, mark string) bool {
	index, _ := fs.ReadFile(files, indexName) // One that cannot be read is not known to be ours.
	return bytes.Contains(index, []byte(mark))
}

// checkSite makes sure that the page can be written into dir, and would replace only an earlier page.
func checkSite(dir string) error {
	guard := vfs.Guard{MakesFolders: true}
	for _, name := range fixedNames() {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err == nil && !isPageFile(dir, name) {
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
