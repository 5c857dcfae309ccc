// Package download lets a game in a browser start before all of its embedded files have arrived.
//
//   - Name the files that can come later: [Later].
//   - Do without a file until it is there, as with music: [Ready].
//   - Wait for them all, as before an online game: [Wait].
//
// Everywhere else the files stay embedded, and these calls do nothing.
package download

import (
	"context"
	"embed"
	"io/fs"
)

// Later returns the embedded files, of which "sortie web" leaves some out of the program.
// The page downloads those once the game shows its first frames, one part after another.
//
// Each part is patterns with spaces between them, written as for go:embed: a file, a folder, or a
// pattern of [path.Match]. One that starts with "!" takes files out of the part. A file belongs to the
// first part that has it. "sortie web" reads the parts from the source, so they must be constants,
// and files must be a variable of the calling package.
//
// Names, sizes and listings are all there from the start. Reading a file that has not
// arrived waits for it, and the page shows the progress if that holds up the game's frames.
// So a game gives the same results as if all were embedded. Read the files only through the result.
func Later(files embed.FS, parts ...string) fs.FS {
	source := pageParts()
	if source == nil {
		return files
	}
	return laterFS{files, source}
}

// Ready reports whether the named file can be read without waiting for a download.
// Files is the result of [Later], or a stack or other file system that is built on it.
// The answer depends on timing, so a tick's result must not depend on it.
func Ready(files fs.FS, name string) bool {
	info, err := fs.Stat(files, name)
	if err != nil {
		return true // Reading it fails at once.
	}
	later, isLater := info.Sys().(laterInfo)
	return !isLater || later.source.has(later.place.Part)
}

// Wait returns when every file has arrived, or with the cause when ctx ends. Meanwhile the page shows the progress.
func Wait(ctx context.Context) error {
	source := pageParts()
	if source == nil {
		return nil
	}
	return source.waitForAll(ctx)
}

// partSource is the page's downloads.
type partSource interface {
	has(part int) bool
	// read waits for a part, and fills p from an offset in it.
	read(part, offset int, p []byte)
	waitForAll(ctx context.Context) error
}
